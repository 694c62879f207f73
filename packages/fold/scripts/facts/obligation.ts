import type { Op } from "@spirvana/ir";
import { sortFor } from "../../src/language/lanes.js";
import { operatorOf } from "../../src/language/relations.js";
import { Kind, type Operator, type Sort } from "../../src/language/terms.js";
import type { Decider, Outcome, Verdict } from "../../src/prove/decide.js";
import { type Expr, Formula } from "../../src/prove/formula.js";
import { sortName } from "../../src/prove/instances.js";
import type { Check } from "../../src/prove/prove.js";
import { type Lane, Semantics } from "../../src/prove/semantics.js";

/** What one function of the facts must satisfy. */
export interface Obligation {
  readonly name: string;
  readonly sorts: readonly Sort[];
  /** Statements that must be true of all inputs. The solver is given one at a time. */
  readonly goals: (f: Formula, sort: Sort) => Expr[];
}

export const INTEGERS: readonly Sort[] = [8, 16, 32, 64].map((width: number): Sort => sortFor(Kind.Int, width));
export const FLOATS: readonly Sort[] = [16, 32, 64].map((width: number): Sort => sortFor(Kind.Float, width));

export const opsFrom = (first: Op, last: Op): Op[] =>
  Array.from({ length: last - first + 1 }, (_, i: number): Op => first + i);

export const implies = (f: Formula, premise: Expr, conclusion: Expr): Expr => f.or(f.not(premise), conclusion);

/** What an instruction gives, as the proof of the rules models it: with no fast-math flag, and every choice the device's. */
export function resultOf(f: Formula, op: Op, sort: Sort, operands: readonly Expr[]): Lane {
  const semantics = new Semantics(f, {
    towardZero: f.variable("rounding is toward zero"),
    flushes: f.variable("the device flushes subnormals"),
    passesNaN: f.variable("the device passes a NaN"),
    notNaN: f.false,
    notInf: f.false,
    nsz: f.false,
    absorbs: f.false,
  });
  const operator = operatorOf(op) as Operator;
  const lanes = operands.map((value: Expr): Lane => ({ value, poison: f.false, signless: f.false }));
  return semantics.lane(operator, sort, lanes.slice(0, operator.sorts.length - 1));
}

const WEAKEST_FIRST: readonly Verdict[] = ["refuted", "unchecked", "sampled", "z3"];

/** One check for each sort, with the weakest verdict of its goals. It stops at a counterexample. */
export async function discharge({ sorts, goals }: Obligation, decider: Decider): Promise<Check[]> {
  const checks: Check[] = [];
  // What the solver gave up on only gets harder as it grows.
  const tooHard = new Set<number>();
  for (const sort of sorts) {
    const formula = new Formula();
    let weakest: Outcome = { verdict: "z3", applied: true };
    for (const [index, goal] of goals(formula, sort).entries()) {
      const outcome = await decider.overSizes({ formula, assumption: formula.true, goal }, !tooHard.has(index));
      if (outcome.verdict === "sampled") tooHard.add(index);
      if (WEAKEST_FIRST.indexOf(outcome.verdict) < WEAKEST_FIRST.indexOf(weakest.verdict)) weakest = outcome;
    }
    const { applied: _, ...check } = weakest;
    checks.push({ types: [sortName(sort)], ...check });
    if (check.verdict === "refuted") break;
  }
  return checks;
}
