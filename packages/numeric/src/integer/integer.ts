import type { Bits } from "../modes.js";

/**
 * Two's complement integers of one width. Operands and results are unsigned bit patterns: the operation decides
 * signedness. Arithmetic wraps, and an operation with no defined result returns `undefined`.
 */
export interface Integer<B extends Bits = Bits> {
  readonly width: number;
  readonly zero: B;
  readonly one: B;
  /** The largest unsigned value, and -1. */
  readonly allOnes: B;
  /** The most negative value: the sign bit alone. */
  readonly minSigned: B;
  readonly maxSigned: B;

  /** The low bits of a whole number of either sign. */
  fromNumber(value: number): B;
  /** The low bits of `value`, which may be negative. */
  fromBigInt(value: bigint): B;
  /** The value, rounded to nearest if it needs more than 53 bits. */
  toNumber(a: B, signed?: boolean): number;
  toBigInt(a: B, signed?: boolean): bigint;
  /** Truncates or extends an integer of another width. */
  convert<S extends Bits>(source: Integer<S>, a: S, signed: boolean): B;
  /** The representable value nearest to `value`. */
  saturate(value: bigint, signed: boolean): B;
  /**
   * Reads a decimal, `0x` hexadecimal or leading-zero octal literal; `undefined` if malformed or out of range.
   * A hexadecimal literal may spell the bit pattern of a negative value.
   */
  parse(text: string, signed: boolean): B | undefined;
  toDecimal(a: B, signed: boolean): string;

  add(a: B, b: B): B;
  sub(a: B, b: B): B;
  mul(a: B, b: B): B;
  neg(a: B): B;
  /** The most negative value wraps to itself. */
  abs(a: B): B;
  /** Whether the unsigned sum overflows. */
  carries(a: B, b: B): boolean;
  /** Whether the unsigned difference overflows. */
  borrows(a: B, b: B): boolean;
  /** The high half of the unsigned product; `mul` gives the low half. */
  umulHigh(a: B, b: B): B;
  /** The high half of the signed product. */
  smulHigh(a: B, b: B): B;

  /** Undefined for a zero divisor. */
  udiv(a: B, b: B): B | undefined;
  /** Undefined for a zero divisor. */
  umod(a: B, b: B): B | undefined;
  /** Truncates. Undefined for a zero divisor, and for the most negative value divided by -1. */
  sdiv(a: B, b: B): B | undefined;
  /** The remainder with the dividend's sign. Undefined where `sdiv` is. */
  srem(a: B, b: B): B | undefined;
  /** The remainder with the divisor's sign. Undefined where `sdiv` is. */
  smod(a: B, b: B): B | undefined;

  and(a: B, b: B): B;
  or(a: B, b: B): B;
  xor(a: B, b: B): B;
  not(a: B): B;
  /** Like the other shifts, takes an unsigned count of any width and is undefined from `width` up. */
  shl(a: B, count: Bits): B | undefined;
  lshr(a: B, count: Bits): B | undefined;
  ashr(a: B, count: Bits): B | undefined;
  /** Undefined if the field passes the top bit. An empty field gives `base`. */
  insertField(base: B, insert: B, offset: Bits, count: Bits): B | undefined;
  /** Undefined if the field passes the top bit. An empty field gives zero. */
  extractField(a: B, offset: Bits, count: Bits, signed: boolean): B | undefined;
  reverse(a: B): B;
  popCount(a: B): number;
  /** `width` for zero. */
  leadingZeros(a: B): number;
  /** `width` for zero. */
  trailingZeros(a: B): number;

  isNegative(a: B): boolean;
  ult(a: B, b: B): boolean;
  ule(a: B, b: B): boolean;
  slt(a: B, b: B): boolean;
  sle(a: B, b: B): boolean;
  umin(a: B, b: B): B;
  umax(a: B, b: B): B;
  smin(a: B, b: B): B;
  smax(a: B, b: B): B;
}
