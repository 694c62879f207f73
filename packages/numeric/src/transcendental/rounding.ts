import { exponentOf } from "../float/double.js";
import { type Dyadic, encode } from "../float/exact.js";
import type { Float } from "../float/float.js";
import { type Bits, Rounding } from "../modes.js";
import { ESTIMATE_ERROR } from "./estimate.js";
import { FixedPoint } from "./fixed-point.js";
import type { Precise } from "./precise.js";

/** Two ways to approach a real function, and its values where it can be a rounding boundary. */
export interface RealFunction {
  readonly estimate: (x: number, y: number) => number;
  readonly precise: Precise;
  readonly exact?: (x: number, y: number) => Dyadic | undefined;
}

/** Covers the error of the series, and results as small as the sine of the double nearest a multiple of π. */
const GUARD_BITS = 128;

const scaleOf = (x: number): number => (x === 0 ? 0 : Math.abs(exponentOf(x)));

/**
 * Rounds a function's value correctly, by Ziv's method: if both ends of an approximation's error interval round
 * alike, so does the true value; otherwise approximate more closely. That ends unless the value is itself a boundary.
 */
export function roundCorrectly<B extends Bits>(
  format: Float<B>,
  f: RealFunction,
  x: number,
  y: number,
  rounding: Rounding,
): B {
  if (format.width <= 32) {
    const estimate = f.estimate(x, y);
    const low = format.fromNumber(estimate * (1 - ESTIMATE_ERROR), rounding);
    if (low === format.fromNumber(estimate * (1 + ESTIMATE_ERROR), rounding)) return low;
  }
  return roundPrecisely(format, f, x, y, rounding);
}

function roundPrecisely<B extends Bits>(
  format: Float<B>,
  f: RealFunction,
  x: number,
  y: number,
  rounding: Rounding,
): B {
  const exact = f.exact?.(x, y);
  if (exact) return encode(format, exact, rounding);
  for (let accuracy = 64; ; accuracy *= 2) {
    // Arguments far from one cost a fixed-point formula up to twice their exponent in accuracy.
    const real = new FixedPoint(accuracy + GUARD_BITS + 2 * (scaleOf(x) + scaleOf(y)));
    const { significand, exponent } = f.precise(real, x, y);
    const error = significand >> BigInt(accuracy);
    const low = encode(format, { significand: significand - error, exponent }, rounding);
    if (low === encode(format, { significand: significand + error, exponent }, rounding)) return low;
  }
}

/** The direction that rounds a magnitude as `rounding` rounds its negation. */
export function mirrored(rounding: Rounding): Rounding {
  if (rounding === Rounding.TowardPositive) return Rounding.TowardNegative;
  return rounding === Rounding.TowardNegative ? Rounding.TowardPositive : rounding;
}
