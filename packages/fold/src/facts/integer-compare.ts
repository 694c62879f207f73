// Integer comparisons both ways: deciding one from facts, and learning facts from one that is true.
import { isOp, Op, OpClass } from "@spirvana/ir";
import { mirrorOf, oppositeOf } from "../language/relations.js";
import type { IntegerDomain, IntegerFacts } from "./integer-facts.js";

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

function always(op: Op, d: IntegerDomain, a: IntegerFacts, b: IntegerFacts): boolean {
  const { int } = d;
  switch (op) {
    case Op.IEqual:
      return d.equal(a.umin, b.umax) && d.equal(a.umax, b.umin);
    case Op.INotEqual: {
      const clashing = int.or(int.and(a.zeros, b.ones), int.and(a.ones, b.zeros));
      const apart =
        int.ult(a.umax, b.umin) || int.ult(b.umax, a.umin) || int.slt(a.smax, b.smin) || int.slt(b.smax, a.smin);
      return apart || !d.equal(clashing, int.zero);
    }
    case Op.ULessThan:
      return int.ult(a.umax, b.umin);
    case Op.ULessThanEqual:
      return int.ule(a.umax, b.umin);
    case Op.SLessThan:
      return int.slt(a.smax, b.smin);
    case Op.SLessThanEqual:
      return int.sle(a.smax, b.smin);
    default:
      return always(mirrorOf(op) as Op, d, b, a);
  }
}

/** The outcome of a comparison, if the facts settle it. */
export function compareIntegers(op: Op, d: IntegerDomain, a: IntegerFacts, b: IntegerFacts): boolean | undefined {
  if (a === b && a === d.unknown) return undefined;
  if (always(op, d, a, b)) return true;
  return always(oppositeOf(op) as Op, d, a, b) ? false : undefined;
}

/** What is known of `a` where `a op b` is true. */
export function refineInteger(op: Op, d: IntegerDomain, a: IntegerFacts, b: IntegerFacts): IntegerFacts {
  const { int } = d;
  const { zero, one, allOnes, minSigned, maxSigned } = int;
  switch (op) {
    case Op.IEqual:
      return d.meet(a, b);
    case Op.INotEqual:
      return d.equal(b.umax, zero) ? d.meet(a, d.between(one, allOnes, false)) : a;
    case Op.ULessThan:
      return d.meet(a, d.between(zero, int.sub(b.umax, one), false));
    case Op.ULessThanEqual:
      return d.meet(a, d.between(zero, b.umax, false));
    case Op.UGreaterThan:
      return d.meet(a, d.between(int.add(b.umin, one), allOnes, false));
    case Op.UGreaterThanEqual:
      return d.meet(a, d.between(b.umin, allOnes, false));
    case Op.SLessThan:
      return d.meet(a, d.between(minSigned, int.sub(b.smax, one), true));
    case Op.SLessThanEqual:
      return d.meet(a, d.between(minSigned, b.smax, true));
    case Op.SGreaterThan:
      return d.meet(a, d.between(int.add(b.smin, one), maxSigned, true));
    case Op.SGreaterThanEqual:
      return d.meet(a, d.between(b.smin, maxSigned, true));
    default:
      return a;
  }
}
