import { resolve } from "../language/resolve.js";
import type { Rule } from "../language/rule.js";
import { Kind, type Sort } from "../language/terms.js";
import { claimFor, isRealIdentity } from "./claim.js";
import { Decider, type LemmaCache, type Verdict } from "./decide.js";
import { Solver } from "./solver.js";
import { instancesOf, sortName } from "./widths.js";

/** One rule at one choice of types, in every float mode that its conditions admit. */
export interface Check {
  /** Such as `["i64", "i32"]`: the number types in the rule, from its first operand on, or `["bool"]`. */
  readonly types: readonly string[];
  readonly verdict: Verdict;
  /** Inputs on which a refuted rule is wrong. Flags and modes that it leaves out are off. */
  readonly counterexample?: string;
}

/** All checks of one rule. */
export interface Proof {
  readonly rule: Rule;
  readonly checks: readonly Check[];
  /** False if a check is refuted or unchecked, or if no input was found that meets the rule's conditions. */
  readonly holds: boolean;
}

/** How `proveRules` works. */
export interface ProveOptions {
  /** How many instances of Z3 to run at once. The default is 1. */
  readonly jobs?: number;
  /** Multiplies the work that Z3 may do before a check falls back on samples. The default is 1. */
  readonly effort?: number;
  /** Is called as each rule is finished. */
  readonly onProof?: (proof: Proof) => void;
}

const EFFORT: number = 4_000_000;

function typeNames(sorts: readonly Sort[]): string[] {
  const numbers = sorts.filter(({ kind }: Sort): boolean => kind !== Kind.Bool);
  return numbers.length === 0 ? ["bool"] : numbers.map(sortName);
}

async function proveRule(rule: Rule, decider: Decider): Promise<Proof> {
  const resolved = resolve(rule);
  const checks: Check[] = [];
  const tooHard: Sort[][] = [];
  let applies = false;
  for (const sorts of instancesOf(resolved)) {
    const claim = claimFor(resolved, sorts);
    if (claim.assumption === claim.formula.false) continue;
    // What the solver gave up on only gets harder as it gets wider.
    const isHopeful = !tooHard.some((hard: Sort[]): boolean =>
      hard.every(({ width }, i) => width <= (sorts[i] as Sort).width),
    );
    const { applied, ...outcome } = await (isRealIdentity(resolved)
      ? decider.overReals(claim)
      : decider.overBits(claim, isHopeful));
    if (outcome.verdict === "sampled") tooHard.push(sorts);
    applies ||= applied;
    checks.push({ types: typeNames(sorts), ...outcome });
    if (outcome.verdict === "refuted") break;
  }
  return {
    rule,
    checks,
    holds: applies && checks.every(({ verdict }) => verdict !== "refuted" && verdict !== "unchecked"),
  };
}

/**
 * Checks that each rule's result only does what its pattern could have done: at every width, in every float mode and
 * under all flags that its conditions admit, with poison and undefined behaviour. Throws if a rule is malformed.
 */
export async function proveRules(rules: readonly Rule[], options: ProveOptions = {}): Promise<Proof[]> {
  const proofs = new Array<Proof>(rules.length);
  const lemmas: LemmaCache = new Map();
  const pending = rules.entries();
  const work = async (): Promise<void> => {
    const solver = new Solver();
    const decider = new Decider(solver, EFFORT * (options.effort ?? 1), lemmas);
    try {
      for (const [index, rule] of pending) {
        const proof = await proveRule(rule, decider);
        proofs[index] = proof;
        options.onProof?.(proof);
      }
    } finally {
      await solver.close();
    }
  };
  await Promise.all(Array.from({ length: Math.max(options.jobs ?? 1, 1) }, work));
  return proofs;
}
