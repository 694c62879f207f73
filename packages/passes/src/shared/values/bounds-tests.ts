// Tests of an index against a limit, and what some of them say about others on the same two.
import { Decoration, hasDecoration, type Instruction, Op, scalarBits } from "@spirvana/ir";

/** `base + offset < limit` or, if not `isStrict`, `<=`: unsigned, in 32 bits, with a sum that wraps. */
export interface BoundsTest {
  readonly base: Instruction;
  readonly offset: number;
  readonly limit: Instruction;
  readonly isStrict: boolean;
}

/** Tests whose outcomes are known, innermost first. */
export interface Outcomes {
  readonly test: BoundsTest;
  readonly holds: boolean;
  readonly outer: Outcomes | null;
}

/** A limit is at most `MOST_LIMIT`, so an index within it can go `MOST_OFFSET` further and back without wrapping. */
export const MOST_LIMIT: number = 2 ** 31;
export const MOST_OFFSET: number = 2 ** 16;

/** How many outcomes are looked at, which keeps each question constant time. */
const MOST_OUTCOMES: number = 32;

export function isUnsignedOrder({ op }: Instruction): boolean {
  return op === Op.ULessThan || op === Op.ULessThanEqual || op === Op.UGreaterThan || op === Op.UGreaterThanEqual;
}

/** A 32-bit integer that is computed in full, and that a plain sum can stand for. */
export function isIndex(value: Instruction): boolean {
  const type = value.valueType;
  if (type.op !== Op.TypeInt || type.literal(0) !== 32 || value.op === Op.Undef) return false;
  return !hasDecoration(value, Decoration.RelaxedPrecision) && !hasDecoration(value, Decoration.NonUniform);
}

/** The small constant that `value` adds to its first operand, if that is what it does. */
export function stepOf(value: Instruction): number | undefined {
  if ((value.op !== Op.IAdd && value.op !== Op.ISub) || !isIndex(value) || !isIndex(value.arg0)) return undefined;
  const step = Number(scalarBits(value.arg1) ?? MOST_OFFSET) | 0;
  return Math.abs(step) >= MOST_OFFSET ? undefined : value.op === Op.IAdd ? step : -step;
}

/** How far past its base a test needs the limit to lie. */
function needOf({ offset, isStrict }: BoundsTest): number {
  return offset + Number(isStrict);
}

/** The outcome of a test, if the others settle it. From the lowest index that is within the limit upward, no sum wraps. */
export function settle(test: BoundsTest, outcomes: Outcomes | null): boolean | undefined {
  const related: Outcomes[] = [];
  let lowest = Infinity;
  for (let known = outcomes, count = 0; known !== null && count < MOST_OUTCOMES; known = known.outer, count++) {
    if (known.test.base !== test.base || known.test.limit !== test.limit) continue;
    related.push(known);
    if (known.holds) lowest = Math.min(lowest, known.test.offset);
  }
  for (const { test: other, holds } of related) {
    if (other.offset !== test.offset && Math.min(other.offset, test.offset) < lowest) continue;
    if (holds ? needOf(test) <= needOf(other) : needOf(test) >= needOf(other)) return holds;
  }
  return undefined;
}
