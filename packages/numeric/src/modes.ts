/** A bit pattern: an unsigned `number` up to 32 bits wide, an unsigned `bigint` at 64. */
export type Bits = number | bigint;

/** The four rounding directions of IEEE 754. */
export enum Rounding {
  NearestEven = 0,
  TowardZero = 1,
  TowardPositive = 2,
  TowardNegative = 3,
}

/** What an operation does with subnormal values. */
export enum Denormals {
  Keep = 0,
  /** Subnormal operands, and results that are subnormal after rounding, become zeros of the same sign. */
  Flush = 1,
}

/**
 * Whether an inexact magnitude rounds to the next one up. `excess` is the dropped part less half a unit; only its
 * sign matters.
 */
export function roundsAway(rounding: Rounding, negative: boolean, excess: number, odd: boolean): boolean {
  if (rounding === Rounding.NearestEven) return excess > 0 || (excess === 0 && odd);
  return rounding === (negative ? Rounding.TowardNegative : Rounding.TowardPositive);
}
