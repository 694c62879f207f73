import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check, run as interpret } from "../packages/interp/src/index.js";
import { build, CASES, type Case, STAGES } from "./support/cases.js";
import { optimized, run, scratchFile } from "./support/programs.js";

/** The cases for which spirv-opt 2026.2 writes a valid module that behaves differently. */
const MISCOMPILED = [
  "algebra-two-negations-at-int-min.comp",
  "composite-column-overwritten.comp",
  "float-controls-no-fast-math.spvasm",
  "fold-minmax-follows-opcode.spvasm",
  "private-counter-across-calls.spvasm",
  "ssa-value-set-in-inner-loop.comp",
  "unroll-unsigned-step-wraps.comp",
  "volatile-load-unused.spvasm",
];

test.each(MISCOMPILED)("check catches spirv-opt on %s, with inputs that show it", (name) => {
  const path = build(CASES.find((shader) => shader.name === name) as Case);
  const output = scratchFile("out.spv");
  run("spirv-opt", "-O", path, "-o", output);
  const [before, after] = [readFileSync(path), readFileSync(output)];
  for (const float of ["finite", "fast"] as const) {
    const result = check(before, after, { float });
    if (result.verdict !== "different") throw new Error(`${float}: ${result.message}`);
    const inputs = JSON.parse(JSON.stringify(result.difference.inputs));
    expect(interpret(after, { inputs })).not.toEqual(interpret(before, { inputs }));
  }
});

test.each(STAGES)("check runs $name, and finds no fault in our output", (shader) => {
  const path = build(shader);
  const result = check(readFileSync(path), readFileSync(optimized(path, ["-O"], shader.env)), { runs: 32 });
  expect(result.verdict, result.message).toBe("same");
});
