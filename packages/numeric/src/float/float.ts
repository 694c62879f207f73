import type { Integer } from "../integer/integer.js";
import type { Bits, Denormals, Rounding } from "../modes.js";

/**
 * A binary floating-point encoding: its special values, conversions and literals. Rounding defaults to nearest-even,
 * except toward integers, where it truncates.
 */
export interface FloatFormat<B extends Bits = Bits> {
  readonly width: number;
  /** Significant bits, the hidden one included. */
  readonly precision: number;
  /** The exponent of the smallest normal value. */
  readonly minExponent: number;
  /** The exponent of the largest finite value. */
  readonly maxExponent: number;
  /** The integers of the same width, for work on the bit pattern. */
  readonly bits: Integer<B>;
  readonly zero: B;
  readonly negativeZero: B;
  readonly one: B;
  readonly minNormal: B;
  readonly maxFinite: B;
  /** The NaN in a format without infinities. */
  readonly infinity: B;
  /** The quiet NaN that every computing operation returns. */
  readonly nan: B;

  isNaN(a: B): boolean;
  isInfinite(a: B): boolean;
  isFinite(a: B): boolean;
  isZero(a: B): boolean;
  isSubnormal(a: B): boolean;
  isNormal(a: B): boolean;
  /** Whether the sign bit is set, as it is in -0 and may be in a NaN. */
  isNegative(a: B): boolean;
  /** Like `abs` and `copySign`, touches only the sign bit. */
  neg(a: B): B;
  abs(a: B): B;
  copySign(magnitude: B, sign: B): B;
  /** Replaces a subnormal by the zero of its sign, unless `denormals` is given as `Keep`. */
  flush(a: B, denormals?: Denormals): B;

  /** Exact for every value but a NaN, which loses its sign and payload. */
  toNumber(a: B): number;
  fromNumber(value: number, rounding?: Rounding): B;
  fromBigInt(value: bigint, rounding?: Rounding): B;
  /** Converts from another format, rounding once. */
  convert<S extends Bits>(source: FloatFormat<S>, a: S, rounding?: Rounding, denormals?: Denormals): B;
  /** Like `convert`, but overflow and infinities give the largest finite value of their sign. */
  convertSaturating<S extends Bits>(source: FloatFormat<S>, a: S, rounding?: Rounding): B;
  fromInteger<I extends Bits>(source: Integer<I>, a: I, signed: boolean, rounding?: Rounding): B;
  /** Undefined for a NaN, and for a value that is out of range once rounded. */
  toInteger<I extends Bits>(target: Integer<I>, a: B, signed: boolean, rounding?: Rounding): I | undefined;
  /** Clamps to the target's range; a NaN gives zero. */
  toIntegerSaturating<I extends Bits>(target: Integer<I>, a: B, signed: boolean, rounding?: Rounding): I;

  /**
   * Reads a decimal or hexadecimal literal, rounding once; `undefined` if it is malformed or too large. A hexadecimal
   * literal with the exponent after `maxExponent` spells an infinity or a NaN, as `toHex` writes them.
   */
  parse(text: string, rounding?: Rounding): B | undefined;
  /** A normalized hexadecimal literal such as `-0x1.8p+3`, from which `parse` recovers every bit. */
  toHex(a: B): string;
  /**
   * A decimal literal: as C's `%.{digits}g` prints it, or without `digits` the shortest rounding of the value that
   * reads back the same. Infinities and NaNs, which have no decimal form, are written by `toHex`.
   */
  toDecimal(a: B, digits?: number): string;
}

/** An IEEE 754 format with correctly rounded arithmetic. The defaults are nearest-even with denormals kept. */
export interface Float<B extends Bits = Bits> extends FloatFormat<B> {
  add(a: B, b: B, rounding?: Rounding, denormals?: Denormals): B;
  sub(a: B, b: B, rounding?: Rounding, denormals?: Denormals): B;
  mul(a: B, b: B, rounding?: Rounding, denormals?: Denormals): B;
  div(a: B, b: B, rounding?: Rounding, denormals?: Denormals): B;
  sqrt(a: B, rounding?: Rounding, denormals?: Denormals): B;
  /** `a * b + c`, rounded once. */
  fma(a: B, b: B, c: B, rounding?: Rounding, denormals?: Denormals): B;
  /** `a - b * trunc(a / b)`, which is exact and has the sign of `a`: C's `fmod`. */
  rem(a: B, b: B, denormals?: Denormals): B;
  /** `a - b * floor(a / b)`, rounded once, with the sign of `b`. */
  mod(a: B, b: B, rounding?: Rounding, denormals?: Denormals): B;
  /** `a - b * n` for the nearest integer `n`, ties to even: IEEE 754's remainder. */
  remainder(a: B, b: B, denormals?: Denormals): B;
  /** Round-even, truncation, ceiling or floor, by `rounding`. */
  roundToIntegral(a: B, rounding?: Rounding, denormals?: Denormals): B;
  /** `a * 2 ** exponent`, for any whole exponent. */
  ldexp(a: B, exponent: number, rounding?: Rounding, denormals?: Denormals): B;
  /** `floor(log2(abs(a)))`; undefined for zeros, infinities and NaNs. */
  exponent(a: B): number | undefined;
  /** The neighbour of `a` in the direction of `toward`. */
  nextAfter(a: B, toward: B): B;

  /** Like `lt` and `le`, false if either operand is a NaN. */
  eq(a: B, b: B, denormals?: Denormals): boolean;
  lt(a: B, b: B, denormals?: Denormals): boolean;
  le(a: B, b: B, denormals?: Denormals): boolean;
  /** Like `max`, orders -0 below +0 and prefers a number to a NaN. */
  min(a: B, b: B, denormals?: Denormals): B;
  max(a: B, b: B, denormals?: Denormals): B;
}
