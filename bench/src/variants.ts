import { readFileSync } from "node:fs";
import { type CheckResult, check } from "@spirvana/interp";
import { bodyOf, decode } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { type Prepared, prepare } from "@spirvana/program";
import { scratchFile } from "../../conformance/support/programs.js";
import { processorSecondsOf, processorSecondsOfCommand, table } from "./measure.js";
import { liveMemory } from "./memory.js";
import { denseShader, uberShader, uberValues } from "./uber-shader.js";

const COMPARED: number = 10;
const TIMED_IN_A_TURN: number = 20;
const WARM_UP: number = 200;

/** A prepared variant's time and size, beside spirv-opt's and those of our own whole `-O`. */
export function variantsBesideSpirvOpt(): void {
  const rows = Object.entries({ features: uberShader(), dense: denseShader() }).map(([name, path]) => [
    name,
    compare(path),
  ]);
  table("Variants of a shader with 40 switches, in processor time", Object.fromEntries(rows));
}

function compare(path: string): Record<string, number> {
  const bytes = readFileSync(path);
  const prepareSeconds = processorSecondsOf((): Prepared => prepare(bytes));
  const shader = prepare(bytes);
  for (let seed = 0; seed < WARM_UP; seed++) shader.specialize(uberValues(-1 - seed));
  const turns = Array.from({ length: COMPARED }, (_, seed) => {
    const specialize = uberValues(seed);
    const pairs = Object.entries(specialize).map((pair): string => pair.join(":"));
    const output = scratchFile("theirs.spv");
    const flags = ["--set-spec-const-default-value", pairs.join(" "), "--freeze-spec-const", "-O"];
    const theirs = processorSecondsOfCommand("spirv-opt", ...flags, path, "-o", output);
    const ours = processorSecondsOf((): void => {
      for (let i = 0; i < TIMED_IN_A_TURN; i++) shader.specialize(specialize);
    });
    const size = codeSize(shader.specialize(specialize).binary);
    const ofTheirs = size / codeSize(readFileSync(output));
    const ofWhole = size / codeSize(optimize(bytes, { specialize }).binary);
    return { theirs, ours: ours / TIMED_IN_A_TURN, ofTheirs, ofWhole };
  });
  const mean = (field: "ours" | "theirs"): number => turns.reduce((sum, turn) => sum + turn[field], 0) / COMPARED;
  return {
    KB: bytes.length / 1024,
    "prepare, ms": 1000 * prepareSeconds,
    "a variant, ms": 1000 * mean("ours"),
    "spirv-opt, ms": 1000 * mean("theirs"),
    "speed-up": mean("theirs") / mean("ours"),
    "most code, of spirv-opt's": Math.max(...turns.map(({ ofTheirs }): number => ofTheirs)),
    "most code, of our -O's": Math.max(...turns.map(({ ofWhole }): number => ofWhole)),
  };
}

function codeSize(binary: Uint8Array): number {
  return decode(binary).functions.flatMap(bodyOf).length;
}

/** It fails unless each of 200 variants computes what the original does when it is given those values as it runs. */
export function variantsChecked(): void {
  const bytes = readFileSync(uberShader());
  const [original, shader] = [decode(bytes), prepare(bytes)];
  for (let seed = 0; seed < 200; seed++) {
    const specialization = uberValues(seed);
    const { binary } = shader.specialize(specialization);
    const compareIn = (runs: number): CheckResult =>
      check(original, binary, { inputs: { version: 1, specialization }, seed, runs, minCoverage: 0 });
    // Under some values, few inputs keep the original from overflowing.
    const quick = compareIn(2);
    const { verdict, message } = quick.verdict === "inconclusive" ? compareIn(64) : quick;
    if (verdict !== "same") throw new Error(`variant ${seed}: ${message}`);
  }
  console.log("\n200 variants compute what the original does under their values.");
}

export function variantsMemory(): void {
  const shader = prepare(readFileSync(uberShader()));
  const rows: Record<string, Record<string, number>> = {};
  for (let count = 1; count <= 10_000; count++) {
    shader.specialize(uberValues(count));
    if (count % 2000 !== 0) continue;
    const { heapUsed, rss } = liveMemory();
    rows[count] = { "heap, MB": heapUsed / 2 ** 20, "resident, MB": rss / 2 ** 20 };
  }
  table("Memory after so many variants", rows);
}
