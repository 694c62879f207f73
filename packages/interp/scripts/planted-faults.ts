/**
 * Plants faults in optimized modules of which the originals have over 20 KB, and counts the verdicts of `check`.
 * Each fault has a seed, which picks a module and then a place.
 *
 * Usage: planted-faults.ts ORIGINALS_FOLDER OPTIMIZED_FOLDER FIRST_SEED COUNT
 */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "@spirvana/ir";
import { Random } from "@spirvana/numeric/internal";
import { check } from "../src/index.js";
import { canHaveFault, plantFault } from "./faults.js";

const [originals = "", optimized = "", first, count] = process.argv.slice(2);
if (count === undefined) throw new Error("give ORIGINALS_FOLDER OPTIMIZED_FOLDER FIRST_SEED COUNT");

const names: string[] = readdirSync(originals, { recursive: true, encoding: "utf8" })
  .filter((name): boolean => name.endsWith(".spv") && statSync(join(originals, name)).size > 20_000)
  .filter((name): boolean => canHaveFault(decode(readFileSync(join(optimized, name)))))
  .sort();
const verdicts: Record<string, number> = { different: 0, inconclusive: 0, same: 0 };

for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
  const random = new Random(seed);
  const name = random.pick(names);
  const module = decode(readFileSync(join(optimized, name)));
  const fault = plantFault(module, random);
  const { verdict } = check(readFileSync(join(originals, name)), encode(module));
  verdicts[verdict] = (verdicts[verdict] ?? 0) + 1;
  console.log(`${seed} ${verdict}: ${name}: ${fault}`);
}
console.log(verdicts);
