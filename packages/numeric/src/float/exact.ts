// The exact path: finite values as integers times powers of two, and the one place where those are rounded.
import { type Bits, Rounding, roundsAway } from "../modes.js";
import type { FloatFormat } from "./float.js";

/** The number `significand * 2 ** exponent`. */
export interface Dyadic {
  readonly significand: bigint;
  readonly exponent: number;
}

export function magnitudeOf(value: bigint): bigint {
  return value < 0n ? -value : value;
}

/** The number of bits in the magnitude of `value`. */
export function bitLength(value: bigint): number {
  const hex = magnitudeOf(value).toString(16);
  return hex.length * 4 + 28 - Math.clz32(Number.parseInt(hex.charAt(0), 16));
}

/** The square root, rounded down. */
export function integerSqrt(value: bigint): bigint {
  if (value === 0n) return 0n;
  let root = 1n << BigInt((bitLength(value) + 1) >> 1);
  for (;;) {
    const next = (root + value / root) >> 1n;
    if (next >= root) return root;
    root = next;
  }
}

/** The value of `a`. Infinities and NaNs are read as if their exponent field were an ordinary one. */
export function decode<B extends Bits>(format: FloatFormat<B>, a: B): Dyadic {
  const fractionBits = format.precision - 1;
  const magnitude = BigInt(format.abs(a));
  const binade = Math.max(Number(magnitude >> BigInt(fractionBits)) - 1, 0);
  const significand = magnitude - (BigInt(binade) << BigInt(fractionBits));
  return {
    significand: format.isNegative(a) ? -significand : significand,
    exponent: binade + format.minExponent - fractionBits,
  };
}

/** The encoding of a value's magnitude, as if the exponent field had no upper limit. */
export function encodeMagnitude(format: FloatFormat, { significand, exponent }: Dyadic, rounding: Rounding): bigint {
  if (significand === 0n) return 0n;
  const magnitude = magnitudeOf(significand);
  const length = bitLength(magnitude);
  const leading = Math.max(exponent + length - 1, format.minExponent);
  // Everything under a quarter of a unit rounds alike, so the shift need not grow with the exponent.
  const dropped = BigInt(Math.min(leading - format.precision + 1 - exponent, length + 1));
  let kept = magnitude >> dropped;
  const rest = dropped > 0n ? magnitude - (kept << dropped) : 0n;
  if (rest !== 0n) {
    const excess = Number(rest - (1n << (dropped - 1n)));
    if (roundsAway(rounding, significand < 0n, excess, (kept & 1n) === 1n)) kept++;
  }
  // The hidden bit, and any carry out of the rounding, add themselves to the exponent field.
  return (BigInt(leading - format.minExponent) << BigInt(format.precision - 1)) + kept;
}

/** The magnitude that stands for a finite value too large for the format. */
export function overflow<B extends Bits>(format: FloatFormat<B>, negative: boolean, rounding: Rounding): B {
  return roundsAway(rounding, negative, 1, false) ? format.infinity : format.maxFinite;
}

/** Rounds to the format. An exact zero is +0. */
export function encode<B extends Bits>(format: FloatFormat<B>, value: Dyadic, rounding: Rounding): B {
  const negative = value.significand < 0n;
  const unbounded = encodeMagnitude(format, value, rounding);
  const magnitude =
    unbounded > format.maxFinite ? overflow(format, negative, rounding) : format.bits.fromBigInt(unbounded);
  return negative ? format.neg(magnitude) : magnitude;
}

function sum(a: Dyadic, b: Dyadic): Dyadic {
  const exponent = Math.min(a.exponent, b.exponent);
  const aligned = (x: Dyadic): bigint => x.significand << BigInt(x.exponent - exponent);
  return { significand: aligned(a) + aligned(b), exponent };
}

export function product(a: Dyadic, b: Dyadic): Dyadic {
  return { significand: a.significand * b.significand, exponent: a.exponent + b.exponent };
}

/** Irrational and repeating results keep this many bits and a sticky one: enough to round like the true value. */
const STICKY_PRECISION = 60;

export function quotient(a: Dyadic, b: Dyadic): Dyadic {
  const shift = Math.max(STICKY_PRECISION + bitLength(b.significand) - bitLength(a.significand), 0);
  const dividend = magnitudeOf(a.significand) << BigInt(shift);
  const divisor = magnitudeOf(b.significand);
  const magnitude = ((dividend / divisor) << 1n) | (dividend % divisor === 0n ? 0n : 1n);
  return {
    significand: a.significand < 0n === b.significand < 0n ? magnitude : -magnitude,
    exponent: a.exponent - b.exponent - shift - 1,
  };
}

export function squareRoot(a: Dyadic): Dyadic {
  const shift = 2 * STICKY_PRECISION + (a.exponent & 1);
  const square = a.significand << BigInt(shift);
  const root = integerSqrt(square);
  return { significand: (root << 1n) | (root * root === square ? 0n : 1n), exponent: (a.exponent - shift) / 2 - 1 };
}

/** `a * b + c` for finite operands, rounded once. */
export function fusedMultiplyAdd<B extends Bits>(format: FloatFormat<B>, a: B, b: B, c: B, rounding: Rounding): B {
  const total = sum(product(decode(format, a), decode(format, b)), decode(format, c));
  if (total.significand !== 0n) return encode(format, total, rounding);
  return zeroSum(format, format.isNegative(a) !== format.isNegative(b), format.isNegative(c), rounding);
}

/** The zero that terms with these signs add up to. */
export function zeroSum<B extends Bits>(
  format: FloatFormat<B>,
  first: boolean,
  second: boolean,
  rounding: Rounding,
): B {
  const negative = first === second ? first : rounding === Rounding.TowardNegative;
  return negative ? format.negativeZero : format.zero;
}
