// `npm run prove [NAME...]`: checks the built-in rules, or those whose names contain an argument, and the facts.
import { availableParallelism } from "node:os";
import { lnot } from "../src/language/operators.js";
import { mirrors, opposites } from "../src/language/relations.js";
import { type Rule, rule } from "../src/language/rule.js";
import { show } from "../src/language/terms.js";
import { type Check, type Proof, proveRules, type Status, type Verdict } from "../src/prove/index.js";
import { allRules } from "../src/rules/index.js";
import { x, y } from "../src/rules/variables.js";
import { floatFactChecks } from "./facts/float.js";
import { integerFactChecks } from "./facts/integer.js";

/** The least share of checks that must be proofs rather than samples. */
const LEAST_PROVED: number = 0.9;
const MOST_JOBS: number = 4;

const filters: string[] = process.argv.slice(2);
const isWanted = ({ name }: { name: string }): boolean =>
  filters.length === 0 || filters.some((part) => name.includes(part));

/** What the matcher and the facts take for granted about operators, as rules. */
function relations(): Rule[] {
  return [
    ...mirrors().map(([a, b]): Rule => rule("(mirror)", a(x, y), b(y, x))),
    ...opposites().map(([a, b]): Rule => rule("(opposite)", a(x, y), lnot(b(x, y)))),
  ];
}

const LABELS: Readonly<Record<Status, string>> = {
  proved: "proved ",
  sampled: "SAMPLED",
  refuted: "REFUTED",
  unchecked: "FAILED ",
};
const isFailure = ({ status }: Proof): boolean => status === "refuted" || status === "unchecked";

function report({ rule, checks, status }: Proof): void {
  const byVerdict = new Map<Verdict, Set<string>>();
  for (const { verdict, types } of checks) byVerdict.set(verdict, new Set(byVerdict.get(verdict)).add(types.join("/")));
  const verdicts = [...byVerdict].map(([verdict, types]): string => `${verdict}: ${[...types].join(" ")}`);
  console.log(`${LABELS[status]} ${rule.name}  ${show(rule.pattern)}  ${verdicts.join("; ")}`);
  if (status === "refuted") console.log(`        counterexample: ${checks.at(-1)?.counterexample}`);
  if (status === "unchecked") console.log("        nothing was shown, or it never applies");
}

/** Prints how many checks were proofs, and returns their share. */
function summarize(title: string, checks: readonly Check[]): number {
  const count = (verdict: Verdict): number =>
    checks.filter((check: Check): boolean => check.verdict === verdict).length;
  const share = (count("exhaustive") + count("z3") + count("reals")) / checks.length;
  const parts = `${count("exhaustive")} exhaustive, ${count("z3")} by Z3, ${count("reals")} by Z3 over the reals, ${count("sampled")} sampled`;
  if (checks.length !== 0)
    console.log(`${title}: ${(100 * share).toFixed(1)}% of ${checks.length} checks proved (${parts})`);
  return share;
}

const rules: Rule[] = allRules().filter(isWanted);
const jobs: number = Math.min(availableParallelism(), MOST_JOBS);
const proofs: Proof[] = await proveRules([...rules, ...relations().filter(isWanted)], { jobs, onProof: report });
let failures: number = proofs.filter(isFailure).length;

for (const { name, run } of [...integerFactChecks(), ...floatFactChecks()].filter(isWanted)) {
  const counterexample = run();
  console.log(counterexample ? `FAIL ${name}\n     counterexample: ${counterexample}` : `ok   ${name}  sampled`);
  if (counterexample) failures++;
}

const checks: Check[] = proofs.slice(0, rules.length).flatMap((proof: Proof) => proof.checks);
console.log(`\n${rules.length} rules, ${failures} failures`);
const share: number = summarize("All widths", checks);
summarize(
  "32 bits",
  checks.filter(({ types }: Check): boolean => types.every((type) => type.endsWith("32"))),
);
if (failures !== 0 || (filters.length === 0 && share < LEAST_PROVED)) process.exitCode = 1;
