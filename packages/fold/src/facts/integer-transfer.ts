// What is known of an integer result, given what is known of the operands.
import { Op } from "@spirvana/ir";
import type { Bits } from "@spirvana/numeric";
import type { IntegerDomain, IntegerFacts } from "./integer-facts.js";

export type Transfer = (d: IntegerDomain, a: IntegerFacts, b: IntegerFacts) => IntegerFacts;

/** The lowest bit that may be set, of which the value is a multiple. */
const alignment = ({ int }: IntegerDomain, { zeros }: IntegerFacts): Bits =>
  int.and(int.not(zeros), int.add(zeros, int.one));
const multipleOf = (d: IntegerDomain, power: Bits): IntegerFacts => d.withBits(d.int.sub(power, d.int.one), d.int.zero);

const add: Transfer = (d, a, b) => {
  const { int } = d;
  // A bit of the sum is known where both addends' are, and the least and greatest addends carry alike into it.
  const least = int.add(a.ones, b.ones);
  const differing = int.xor(least, int.add(int.not(a.zeros), int.not(b.zeros)));
  const known = int.and(int.and(int.or(a.zeros, a.ones), int.or(b.zeros, b.ones)), int.not(differing));
  let facts = d.withBits(int.and(int.not(least), known), int.and(least, known));
  if (int.carries(a.umin, b.umin) === int.carries(a.umax, b.umax)) {
    facts = d.meet(facts, d.between(int.add(a.umin, b.umin), int.add(a.umax, b.umax), false));
  }
  const overflows = (m: Bits, n: Bits): boolean => int.slt(int.add(m, n), m) !== int.isNegative(n);
  if (overflows(a.smin, b.smin) || overflows(a.smax, b.smax)) return facts;
  return d.meet(facts, d.between(int.add(a.smin, b.smin), int.add(a.smax, b.smax), true));
};

const multiply: Transfer = (d, a, b) => {
  const { int } = d;
  const facts = multipleOf(d, int.mul(alignment(d, a), alignment(d, b)));
  if (!d.equal(int.umulHigh(a.umax, b.umax), int.zero)) return facts;
  return d.meet(facts, d.between(int.mul(a.umin, b.umin), int.mul(a.umax, b.umax), false));
};

const divide: Transfer = (d, a, b) =>
  d.between(d.int.udiv(a.umin, b.umax) ?? d.int.zero, d.int.udiv(a.umax, b.umin) ?? a.umax, false);

const atMost = (d: IntegerDomain, m: Bits, n: Bits): IntegerFacts => d.between(d.int.zero, d.int.umin(m, n), false);
const remainder: Transfer = (d, a, b) => atMost(d, a.umax, d.int.sub(b.umax, d.int.one));

const onNaturals =
  (transfer: Transfer): Transfer =>
  (d, a, b) =>
    d.int.isNegative(a.smin) || d.int.isNegative(b.smin) ? d.unknown : transfer(d, a, b);

const and: Transfer = (d, a, b) =>
  d.meet(d.withBits(d.int.or(a.zeros, b.zeros), d.int.and(a.ones, b.ones)), atMost(d, a.umax, b.umax));

const xor: Transfer = (d, a, b) => {
  const { int } = d;
  const alike = int.or(int.and(a.zeros, b.zeros), int.and(a.ones, b.ones));
  return d.withBits(alike, int.or(int.and(a.zeros, b.ones), int.and(a.ones, b.zeros)));
};

/** A shift's count has a width of its own, so only its unsigned bounds are read. `by` shifts by the least count. */
function shift(
  method: "shl" | "lshr" | "ashr",
  transfer: (d: IntegerDomain, a: IntegerFacts, by: (bits: Bits) => Bits, isFixed: boolean) => IntegerFacts,
): Transfer {
  return (d, a, { umin, umax }) => {
    const by = (bits: Bits): Bits => d.int[method](bits, umin) as Bits;
    return by(d.int.zero) === undefined ? d.unknown : transfer(d, a, by, d.equal(umin, umax));
  };
}

const shiftLeft: Transfer = shift("shl", (d, a, by, isFixed) =>
  isFixed ? d.withBits(d.int.not(by(d.int.not(a.zeros))), by(a.ones)) : multipleOf(d, by(alignment(d, a))),
);

const shiftRight: Transfer = shift("lshr", (d, a, by, isFixed) => {
  const range = d.between(isFixed ? by(a.umin) : d.int.zero, by(a.umax), false);
  return isFixed ? d.meet(range, d.withBits(d.int.not(by(d.int.not(a.zeros))), by(a.ones))) : range;
});

const shiftSigned: Transfer = shift("ashr", (d, a, by, isFixed) => {
  const { int } = d;
  if (!isFixed) return d.between(int.smin(by(a.smin), int.zero), int.smax(by(a.smax), int.allOnes), true);
  return d.meet(d.between(by(a.smin), by(a.smax), true), d.withBits(by(a.zeros), by(a.ones)));
});

let transfers: Map<Op, Transfer> | undefined;

/** The operations on one or two integers that facts pass through. */
export function integerTransfers(): ReadonlyMap<Op, Transfer> {
  transfers ??= new Map<Op, Transfer>([
    [Op.IAdd, add],
    [Op.ISub, (d, a, b) => d.complement(add(d, d.complement(a), b))],
    [Op.IMul, multiply],
    [Op.UDiv, divide],
    [Op.UMod, remainder],
    [Op.SDiv, onNaturals(divide)],
    [Op.SRem, onNaturals(remainder)],
    [Op.SMod, onNaturals(remainder)],
    [Op.Not, (d, a) => d.complement(a)],
    [Op.BitwiseAnd, and],
    [Op.BitwiseOr, (d, a, b) => d.withBits(d.int.and(a.zeros, b.zeros), d.int.or(a.ones, b.ones))],
    [Op.BitwiseXor, xor],
    [Op.ShiftLeftLogical, shiftLeft],
    [Op.ShiftRightLogical, shiftRight],
    [Op.ShiftRightArithmetic, shiftSigned],
    [Op.GlslUMin, (d, a, b) => d.between(d.int.umin(a.umin, b.umin), d.int.umin(a.umax, b.umax), false)],
    [Op.GlslUMax, (d, a, b) => d.between(d.int.umax(a.umin, b.umin), d.int.umax(a.umax, b.umax), false)],
    [Op.GlslSMin, (d, a, b) => d.between(d.int.smin(a.smin, b.smin), d.int.smin(a.smax, b.smax), true)],
    [Op.GlslSMax, (d, a, b) => d.between(d.int.smax(a.smin, b.smin), d.int.smax(a.smax, b.smax), true)],
  ]);
  return transfers;
}

/** Whether one unknown operand leaves the result unknown. Most walks end so, and this spares them all arithmetic. */
export const needsBoth = (op: Op): boolean => op === Op.IAdd || op === Op.ISub || op === Op.BitwiseXor;

export function transferInteger(op: Op, d: IntegerDomain, a: IntegerFacts, b: IntegerFacts): IntegerFacts {
  if (needsBoth(op) && (a === d.unknown || b === d.unknown)) return d.unknown;
  return integerTransfers().get(op)?.(d, a, b) ?? d.unknown;
}

/** Through a truncation or an extension. */
export function resize({ int: from }: IntegerDomain, d: IntegerDomain, a: IntegerFacts, signed: boolean): IntegerFacts {
  const convert = (bits: Bits): Bits => d.int.convert(from, bits, signed);
  const facts = d.withBits(d.int.not(convert(from.not(a.zeros))), convert(a.ones));
  const [low, high] = signed ? [a.smin, a.smax] : [a.umin, a.umax];
  const survives = (bits: Bits): boolean => d.equal(from.convert(d.int, convert(bits), signed), bits);
  return survives(low) && survives(high) ? d.meet(facts, d.between(convert(low), convert(high), signed)) : facts;
}
