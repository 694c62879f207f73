// `npm run prove [NAME...]`: checks the built-in rules, or those whose names contain an argument, and the facts.
import { availableParallelism } from "node:os";
import { lnot } from "../src/language/operators.js";
import { mirrors, opposites } from "../src/language/relations.js";
import { type Rule, rule } from "../src/language/rule.js";
import { show } from "../src/language/terms.js";
import { Decider } from "../src/prove/decide.js";
import { type Check, type Proof, proveRules, type Status, type Verdict } from "../src/prove/index.js";
import { EFFORT, statusOf } from "../src/prove/prove.js";
import { Solver } from "../src/prove/solver.js";
import { allRules } from "../src/rules/index.js";
import { x, y } from "../src/rules/variables.js";
import { boundsSamples } from "./facts/bounds-samples.js";
import { classObligations } from "./facts/class-obligations.js";
import { integerObligations } from "./facts/integer-obligations.js";
import { integerSamples } from "./facts/integer-samples.js";
import { discharge, type Obligation } from "./facts/obligation.js";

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
let failures: number = 0;

function report(title: string, checks: readonly Check[], status: Status): void {
  const byVerdict = new Map<Verdict, Set<string>>();
  for (const { verdict, types } of checks) byVerdict.set(verdict, new Set(byVerdict.get(verdict)).add(types.join("/")));
  const verdicts = [...byVerdict].map(([verdict, types]): string => `${verdict}: ${[...types].join(" ")}`);
  console.log(`${LABELS[status]} ${title}  ${verdicts.join("; ")}`);
  if (status === "refuted") console.log(`        counterexample: ${checks.at(-1)?.counterexample}`);
  if (status === "unchecked") console.log("        nothing was shown, or it never applies");
  if (status === "refuted" || status === "unchecked") failures++;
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
const proofs: Proof[] = await proveRules([...rules, ...relations().filter(isWanted)], {
  jobs,
  onProof: ({ rule, checks, status }): void => report(`${rule.name}  ${show(rule.pattern)}`, checks, status),
});

const factChecks: Check[] = [];
const obligations: IterableIterator<Obligation> = [...integerObligations(), ...classObligations()].values();

/** Each job takes the next obligation that no other has. */
async function proveFacts(): Promise<void> {
  const solver = new Solver();
  for (const obligation of obligations) {
    const name = `(facts) ${obligation.name}`;
    if (!isWanted({ name })) continue;
    const checks = await discharge(obligation, new Decider(solver, EFFORT, new Map()));
    report(name, checks, statusOf(checks));
    factChecks.push(...checks);
  }
  await solver.close();
}

await Promise.all(Array.from({ length: jobs }, proveFacts));

for (const { name, run } of [...integerSamples(), ...boundsSamples()].filter(isWanted)) {
  const counterexample = run();
  console.log(counterexample ? `REFUTED ${name}\n        counterexample: ${counterexample}` : `SAMPLED ${name}`);
  if (counterexample) failures++;
}

const checks: Check[] = proofs.slice(0, rules.length).flatMap((proof: Proof) => proof.checks);
console.log(`\n${rules.length} rules, ${failures} failures`);
const shares: number[] = [summarize("All widths", checks), summarize("The facts", factChecks)];
summarize(
  "32 bits",
  checks.filter(({ types }: Check): boolean => types.every((type) => type.endsWith("32"))),
);
if (failures !== 0 || (filters.length === 0 && Math.min(...shares) < LEAST_PROVED)) process.exitCode = 1;
