/**
 * Feeds damaged modules to the reader, the assembler and the optimizer, and keeps the first input of each fault.
 *
 * Usage: fuzz-inputs.ts FIRST_SEED COUNT FAULT_FOLDER MODULE.spv...
 */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mutant, type Original, originalOf, outcomeOf } from "./mutations.js";

const [first, count, faultFolder, ...paths] = process.argv.slice(2);
if (faultFolder === undefined || paths.length === 0)
  throw new Error("give FIRST_SEED COUNT FAULT_FOLDER MODULE.spv...");
mkdirSync(faultFolder, { recursive: true });

const originals: Original[] = paths.map((path): Original => originalOf(readFileSync(path)));
const outcomes: Record<string, number> = {};
const faults: Set<string> = new Set();
let slowest: { seed: number; milliseconds: number } = { seed: 0, milliseconds: 0 };

for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
  const input = mutant(originals, seed);
  const start = performance.now();
  let outcome = "fault";
  try {
    outcome = outcomeOf(input, seed);
  } catch (error) {
    const [cause = "", site = ""] = String((error as Error).stack).split("\n");
    const fault = `${cause} ${site.trim()}`.replace(/\d+/g, "N");
    const path = join(faultFolder, `${seed}.${typeof input === "string" ? "spvasm" : "spv"}`);
    if (!faults.has(fault)) {
      writeFileSync(path, input);
      console.error(`${path}: ${cause} ${site.trim()}`);
    }
    faults.add(fault);
  }
  outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  const milliseconds = performance.now() - start;
  if (milliseconds > slowest.milliseconds) slowest = { seed, milliseconds };
}

console.log({ outcomes, slowest, peakMegabytes: process.resourceUsage().maxRSS >> 10 });
process.exitCode = faults.size > 0 ? 1 : 0;
