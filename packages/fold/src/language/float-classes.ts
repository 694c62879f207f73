import type { Bits, Float } from "@spirvana/numeric";

/** What a float can be, as a bit mask in the order of the number line. Normal values are split at 1. */
export enum FloatClass {
  NegInf = 0x1,
  NegLarge = 0x2,
  NegOne = 0x4,
  NegSmall = 0x8,
  NegSubnormal = 0x10,
  NegZero = 0x20,
  PosZero = 0x40,
  PosSubnormal = 0x80,
  PosSmall = 0x100,
  PosOne = 0x200,
  PosLarge = 0x400,
  PosInf = 0x800,
  NaN = 0x1000,

  Zero = NegZero | PosZero,
  Subnormal = NegSubnormal | PosSubnormal,
  Inf = NegInf | PosInf,
  NotFinite = Inf | 0x1000,
  /** Below zero. */
  Negative = NegZero - 1,
  /** With the sign bit set, NaNs aside. */
  Signed = Negative | NegZero,
  Positive = PosSubnormal | PosSmall | PosOne | PosLarge | PosInf,
  All = 0x1fff,
}

/** The class of a number, in a format whose smallest normal value is `minNormal`. */
export function classOfNumber(value: number, minNormal: number): FloatClass {
  if (Number.isNaN(value)) return FloatClass.NaN;
  const size = Math.abs(value);
  const rank = size === 0 ? 0 : size < minNormal ? 1 : size < 1 ? 2 : size === 1 ? 3 : Number.isFinite(size) ? 4 : 5;
  return value < 0 || Object.is(value, -0) ? FloatClass.NegZero >> rank : FloatClass.PosZero << rank;
}

export function classOf(f: Float, bits: Bits): FloatClass {
  const size = f.abs(bits);
  if (size > f.infinity) return FloatClass.NaN;
  const rank =
    size < f.one ? (size === f.zero ? 0 : size < f.minNormal ? 1 : 2) : size === f.one ? 3 : size < f.infinity ? 4 : 5;
  return size === bits ? FloatClass.PosZero << rank : FloatClass.NegZero >> rank;
}

/** Adds the zeros that a device may flush subnormals to. */
export function orFlushed(classes: number): number {
  return classes | ((classes & FloatClass.NegSubnormal) << 1) | ((classes & FloatClass.PosSubnormal) >> 1);
}

/** The classes whose absolute values are among these. */
export function withEitherSign(sizes: number): number {
  let classes = sizes & FloatClass.NaN;
  for (let rank = 0; rank < 6; rank++) {
    if (sizes & (FloatClass.PosZero << rank)) classes |= (FloatClass.PosZero << rank) | (FloatClass.NegZero >> rank);
  }
  return classes;
}

/** Each class of a mask, alone. */
export function eachClass(classes: number): FloatClass[] {
  const list: FloatClass[] = [];
  for (let rest = classes; rest !== 0; rest &= rest - 1) list.push(rest & -rest);
  return list;
}
