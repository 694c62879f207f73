// What is known of an integer result, given what is known of the operands.
import { Op } from "@spirvana/ir";
import type { Bits, Integer } from "@spirvana/numeric";
import { between, type IntegerFacts, lowMask, meet, unknown, withBits } from "./integer-facts.js";

type Transfer = (int: Integer, a: IntegerFacts, b: IntegerFacts) => IntegerFacts;

const trailingZeros = (int: Integer, a: IntegerFacts): number => int.trailingZeros(int.not(a.zeros));
const isNatural = (int: Integer, a: IntegerFacts): boolean => !int.isNegative(a.smin);

function complement(int: Integer, { zeros, ones, umin, umax, smin, smax }: IntegerFacts): IntegerFacts {
  return {
    zeros: ones,
    ones: zeros,
    umin: int.not(umax),
    umax: int.not(umin),
    smin: int.not(smax),
    smax: int.not(smin),
  };
}

const add: Transfer = (int, a, b) => {
  // A bit of the sum is known where both addends' are, and the least and greatest addends carry alike into it.
  const least = int.add(a.ones, b.ones);
  const differing = int.xor(least, int.add(int.not(a.zeros), int.not(b.zeros)));
  const known = int.and(int.and(int.or(a.zeros, a.ones), int.or(b.zeros, b.ones)), int.not(differing));
  let facts = withBits(int, int.and(int.not(least), known), int.and(least, known));
  if (int.carries(a.umin, b.umin) === int.carries(a.umax, b.umax)) {
    facts = meet(int, facts, between(int, int.add(a.umin, b.umin), int.add(a.umax, b.umax), false));
  }
  const overflows = (m: Bits, n: Bits): boolean => int.slt(int.add(m, n), m) !== int.isNegative(n);
  if (overflows(a.smin, b.smin) || overflows(a.smax, b.smax)) return facts;
  return meet(int, facts, between(int, int.add(a.smin, b.smin), int.add(a.smax, b.smax), true));
};

const multiply: Transfer = (int, a, b) => {
  const facts = withBits(int, lowMask(int, trailingZeros(int, a) + trailingZeros(int, b)), int.zero);
  if (int.umulHigh(a.umax, b.umax) !== int.zero) return facts;
  return meet(int, facts, between(int, int.mul(a.umin, b.umin), int.mul(a.umax, b.umax), false));
};

const divide: Transfer = (int, a, b) =>
  between(int, int.udiv(a.umin, b.umax) ?? int.zero, int.udiv(a.umax, b.umin) ?? a.umax, false);

const remainder: Transfer = (int, a, b) => between(int, int.zero, int.umin(a.umax, int.sub(b.umax, int.one)), false);

const onNaturals =
  (transfer: Transfer): Transfer =>
  (int, a, b) =>
    isNatural(int, a) && isNatural(int, b) ? transfer(int, a, b) : unknown(int);

/** A shift's count has a width of its own, so only its unsigned bounds are read. */
function shift(transfer: (int: Integer, a: IntegerFacts, least: number, isFixed: boolean) => IntegerFacts): Transfer {
  return (int, a, { umin, umax }) => (umin < int.width ? transfer(int, a, Number(umin), umin === umax) : unknown(int));
}

const shiftLeft: Transfer = shift((int, a, count, isFixed) => {
  if (!isFixed) return withBits(int, lowMask(int, trailingZeros(int, a) + count), int.zero);
  return withBits(int, int.not(int.shl(int.not(a.zeros), count) as Bits), int.shl(a.ones, count) as Bits);
});

const shiftRight: Transfer = shift((int, a, count, isFixed) => {
  const by = (bits: Bits): Bits => int.lshr(bits, count) as Bits;
  const range = between(int, isFixed ? by(a.umin) : int.zero, by(a.umax), false);
  return isFixed ? meet(int, range, withBits(int, int.not(by(int.not(a.zeros))), by(a.ones))) : range;
});

const shiftSigned: Transfer = shift((int, a, count, isFixed) => {
  const by = (bits: Bits): Bits => int.ashr(bits, count) as Bits;
  if (!isFixed) return between(int, int.smin(by(a.smin), int.zero), int.smax(by(a.smax), int.allOnes), true);
  return meet(int, between(int, by(a.smin), by(a.smax), true), withBits(int, by(a.zeros), by(a.ones)));
});

let transfers: Map<Op, Transfer> | undefined;

/** The operations on one or two integers that facts pass through. */
export function integerTransfers(): ReadonlyMap<Op, Transfer> {
  transfers ??= new Map<Op, Transfer>([
    [Op.IAdd, add],
    [Op.ISub, (int, a, b) => complement(int, add(int, complement(int, a), b))],
    [Op.IMul, multiply],
    [Op.UDiv, divide],
    [Op.UMod, remainder],
    [Op.SDiv, onNaturals(divide)],
    [Op.SRem, onNaturals(remainder)],
    [Op.SMod, onNaturals(remainder)],
    [Op.Not, complement],
    [
      Op.BitwiseAnd,
      (int, a, b) =>
        meet(
          int,
          withBits(int, int.or(a.zeros, b.zeros), int.and(a.ones, b.ones)),
          between(int, int.zero, int.umin(a.umax, b.umax), false),
        ),
    ],
    [Op.BitwiseOr, (int, a, b) => withBits(int, int.and(a.zeros, b.zeros), int.or(a.ones, b.ones))],
    [
      Op.BitwiseXor,
      (int, a, b) =>
        withBits(
          int,
          int.or(int.and(a.zeros, b.zeros), int.and(a.ones, b.ones)),
          int.or(int.and(a.zeros, b.ones), int.and(a.ones, b.zeros)),
        ),
    ],
    [Op.ShiftLeftLogical, shiftLeft],
    [Op.ShiftRightLogical, shiftRight],
    [Op.ShiftRightArithmetic, shiftSigned],
    [Op.GlslUMin, (int, a, b) => between(int, int.umin(a.umin, b.umin), int.umin(a.umax, b.umax), false)],
    [Op.GlslUMax, (int, a, b) => between(int, int.umax(a.umin, b.umin), int.umax(a.umax, b.umax), false)],
    [Op.GlslSMin, (int, a, b) => between(int, int.smin(a.smin, b.smin), int.smin(a.smax, b.smax), true)],
    [Op.GlslSMax, (int, a, b) => between(int, int.smax(a.smin, b.smin), int.smax(a.smax, b.smax), true)],
  ]);
  return transfers;
}

/** Whether one unknown operand leaves the result unknown. Most walks end so, and this spares them all arithmetic. */
export const needsBoth = (op: Op): boolean => op === Op.IAdd || op === Op.ISub || op === Op.BitwiseXor;

export function transferInteger(op: Op, int: Integer, a: IntegerFacts, b: IntegerFacts): IntegerFacts {
  if (needsBoth(op) && (a === unknown(int) || b === unknown(int))) return unknown(int);
  return integerTransfers().get(op)?.(int, a, b) ?? unknown(int);
}

/** Through a truncation or an extension. */
export function resize(from: Integer, to: Integer, a: IntegerFacts, signed: boolean): IntegerFacts {
  const convert = (bits: Bits): Bits => to.convert(from, bits, signed);
  const facts = withBits(to, to.not(convert(from.not(a.zeros))), convert(a.ones));
  const [low, high] = signed ? [a.smin, a.smax] : [a.umin, a.umax];
  const survives = (bits: Bits): boolean => from.convert(to, convert(bits), signed) === bits;
  return survives(low) && survives(high) ? meet(to, facts, between(to, convert(low), convert(high), signed)) : facts;
}
