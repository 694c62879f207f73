// What one comparison of two values says about another comparison of the same two.
import { type Instruction, Op } from "@spirvana/ir";
import { ordersOf } from "../language/float-orders.js";
import { mirrorOf } from "../language/relations.js";
import { isFloatComparison } from "./float-compare.js";
import type { Guard } from "./guards.js";
import { integerOrdersOf, isIntegerComparison } from "./integer-compare.js";

/** The ways that two values can be ordered in which a comparison of them is true, as a bit mask. */
function casesOf(op: Op): number {
  return isIntegerComparison(op) ? integerOrdersOf(op) : ordersOf(op);
}

/** The outcome of `a op b`, if guards that compare these two values settle it. */
export function relate(op: Op, a: Instruction, b: Instruction, guards: Guard | null): boolean | undefined {
  const isAlike = isIntegerComparison(op) ? isIntegerComparison : isFloatComparison;
  if (!isAlike(op) || a.op === Op.Undef || b.op === Op.Undef) return undefined;
  let cases = isIntegerComparison(op) ? 0x1f : 0xf;
  for (let guard = guards; guard !== null; guard = guard.outer) {
    const { condition } = guard;
    if (!isAlike(condition.op)) continue;
    const isStraight = condition.arg0 === a && condition.arg1 === b;
    if (!isStraight && (condition.arg0 !== b || condition.arg1 !== a)) continue;
    const known = casesOf(isStraight ? condition.op : (mirrorOf(condition.op) as Op));
    cases &= guard.outcome ? known : ~known;
  }
  const wanted = casesOf(op);
  return (cases & ~wanted) === 0 ? true : (cases & wanted) === 0 ? false : undefined;
}
