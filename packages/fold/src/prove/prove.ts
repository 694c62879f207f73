import { resolve } from "../language/resolve.js";
import type { Rule } from "../language/rule.js";
import type { Extent } from "../language/shapes.js";
import { Kind, type Sort } from "../language/terms.js";
import { claimFor, isRealIdentity } from "./claim.js";
import { Decider, type LemmaCache, sampleWider, type Verdict } from "./decide.js";
import { type Instance, instancesOf, sizeNames, sortName } from "./instances.js";
import { Solver } from "./solver.js";

/** One rule at one choice of types, in every float mode that its conditions admit. */
export interface Check {
  /** Such as `["i64", "i32"]`: the number types in the rule, from its first operand on, or `["bool"]`. */
  readonly types: readonly string[];
  /** Such as `"x: 3, y: 2x3"`, for a rule that reads across lanes: the sizes of its vectors and matrices. */
  readonly sizes?: string;
  readonly verdict: Verdict;
  /** Inputs on which a refuted rule is wrong. Flags and modes that it leaves out are off. */
  readonly counterexample?: string;
}

/**
 * How a rule fared on the whole. Every check is a proof (`"proved"`); or none found a fault, but some only tried samples
 * (`"sampled"`); or one found a fault (`"refuted"`); or nothing was shown, or the rule never applies (`"unchecked"`).
 */
export type Status = "proved" | "sampled" | "refuted" | "unchecked";

/** All checks of one rule. */
export interface Proof {
  readonly rule: Rule;
  readonly checks: readonly Check[];
  readonly status: Status;
  /** Whether `status` is `"proved"`. Samples that found no fault are not enough. */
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

export const EFFORT: number = 4_000_000;

function typeNames(sorts: readonly Sort[]): string[] {
  const numbers = sorts.filter(({ kind }: Sort): boolean => kind !== Kind.Bool);
  return numbers.length === 0 ? ["bool"] : numbers.map(sortName);
}

/** Whether an instance has at least the widths and the lanes of another. */
function includes(larger: Instance, { sorts, extents }: Instance): boolean {
  const size = ({ rows, columns }: Extent): number => rows * columns;
  return (
    sorts.every(({ width }: Sort, i: number): boolean => width <= (larger.sorts[i] as Sort).width) &&
    extents.every((extent: Extent, i: number): boolean => size(extent) <= size(larger.extents[i] as Extent))
  );
}

export function statusOf(checks: readonly Check[]): Status {
  const has = (verdict: Verdict): boolean => checks.some((check: Check): boolean => check.verdict === verdict);
  return (["refuted", "unchecked", "sampled"] as const).find(has) ?? "proved";
}

async function proveRule(rule: Rule, decider: Decider): Promise<Proof> {
  const resolved = resolve(rule);
  const checks: Check[] = [];
  const tooHard: Instance[] = [];
  let applies = false;
  for (const instance of instancesOf(resolved)) {
    const claim = claimFor(resolved, instance);
    if (claim.assumption === claim.formula.false) continue;
    // What the solver gave up on only gets harder as it grows.
    const smaller = tooHard.filter((hard: Instance): boolean => includes(instance, hard));
    const onlyAddsLanes = smaller.some(({ sorts }): boolean => sorts.every((sort, i) => sort === instance.sorts[i]));
    const { applied, ...outcome } = await (isRealIdentity(resolved)
      ? decider.overReals(claim)
      : onlyAddsLanes
        ? sampleWider(claim)
        : decider.overBits(claim, smaller.length === 0));
    if (outcome.verdict === "sampled") tooHard.push(instance);
    applies ||= applied;
    const sizes = sizeNames(resolved, instance);
    checks.push({ types: typeNames(instance.sorts), ...(sizes && { sizes }), ...outcome });
    if (outcome.verdict === "refuted") break;
  }
  const status = applies ? statusOf(checks) : "unchecked";
  return { rule, checks, status, holds: status === "proved" };
}

/**
 * Checks that each rule's result only does what its pattern could have done: at all types that it can fire at, in every float mode and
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
