// Integer comparisons both ways: deciding one from facts, and learning facts from one that is true.
import { isOp, Op, OpClass } from "@spirvana/ir";
import type { Integer } from "@spirvana/numeric";
import { mirrorOf, oppositeOf } from "../language/relations.js";
import { between, type IntegerFacts, meet, unknown } from "./integer-facts.js";

export const isIntegerComparison = (op: Op): boolean => isOp(op, OpClass.IntegerComparison);

/** Two integers are equal, or ordered one way when signed and one way when unsigned. */
enum Order {
  Equal = 1,
  BothLess = 2,
  BothGreater = 4,
  OnlySignedLess = 8,
  OnlyUnsignedLess = 16,
}

/** The orders in which a comparison is true. */
export function integerOrdersOf(op: Op): number {
  if (op === Op.IEqual || op === Op.INotEqual) return op === Op.IEqual ? Order.Equal : 0x1f & ~Order.Equal;
  // The other eight come in pairs, unsigned then signed: greater, at least, less, at most.
  const place = op - Op.UGreaterThan;
  const less = Order.BothLess | (place & 1 ? Order.OnlySignedLess : Order.OnlyUnsignedLess);
  const strict = place & 4 ? less : 0x1f & ~less & ~Order.Equal;
  return place & 2 ? strict | Order.Equal : strict;
}

function always(op: Op, int: Integer, a: IntegerFacts, b: IntegerFacts): boolean {
  switch (op) {
    case Op.IEqual:
      return a.umin === b.umax && a.umax === b.umin;
    case Op.INotEqual: {
      const clashing = int.or(int.and(a.zeros, b.ones), int.and(a.ones, b.zeros));
      const apart = a.umax < b.umin || b.umax < a.umin || int.slt(a.smax, b.smin) || int.slt(b.smax, a.smin);
      return apart || clashing !== int.zero;
    }
    case Op.ULessThan:
      return a.umax < b.umin;
    case Op.ULessThanEqual:
      return a.umax <= b.umin;
    case Op.SLessThan:
      return int.slt(a.smax, b.smin);
    case Op.SLessThanEqual:
      return int.sle(a.smax, b.smin);
    default:
      return always(mirrorOf(op) as Op, int, b, a);
  }
}

/** The outcome of a comparison, if the facts settle it. */
export function compareIntegers(op: Op, int: Integer, a: IntegerFacts, b: IntegerFacts): boolean | undefined {
  if (a === b && a === unknown(int)) return undefined;
  if (always(op, int, a, b)) return true;
  return always(oppositeOf(op) as Op, int, a, b) ? false : undefined;
}

/** What is known of `a` where `a op b` is true. */
export function refineInteger(op: Op, int: Integer, a: IntegerFacts, b: IntegerFacts): IntegerFacts {
  const { zero, one, allOnes, minSigned, maxSigned } = int;
  switch (op) {
    case Op.IEqual:
      return meet(int, a, b);
    case Op.INotEqual:
      return b.umax === zero ? meet(int, a, between(int, one, allOnes, false)) : a;
    case Op.ULessThan:
      return meet(int, a, between(int, zero, int.sub(b.umax, one), false));
    case Op.ULessThanEqual:
      return meet(int, a, between(int, zero, b.umax, false));
    case Op.UGreaterThan:
      return meet(int, a, between(int, int.add(b.umin, one), allOnes, false));
    case Op.UGreaterThanEqual:
      return meet(int, a, between(int, b.umin, allOnes, false));
    case Op.SLessThan:
      return meet(int, a, between(int, minSigned, int.sub(b.smax, one), true));
    case Op.SLessThanEqual:
      return meet(int, a, between(int, minSigned, b.smax, true));
    case Op.SGreaterThan:
      return meet(int, a, between(int, int.add(b.smin, one), maxSigned, true));
    case Op.SGreaterThanEqual:
      return meet(int, a, between(int, b.smin, maxSigned, true));
    default:
      return a;
  }
}
