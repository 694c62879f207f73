// The interval that a float lies in, given those of the operands. It knows sizes, which classes do not.
import { Op } from "@spirvana/ir";
import type { Float } from "@spirvana/numeric";
import { classOfNumber, FloatClass } from "../language/float-classes.js";

/** Both ends are included. Neither is subnormal, so flushing cannot take a value outside. */
export interface Bounds {
  readonly low: number;
  readonly high: number;
  readonly mayBeNaN: boolean;
}

export const UNBOUNDED: Bounds = { low: Number.NEGATIVE_INFINITY, high: Number.POSITIVE_INFINITY, mayBeNaN: true };

/** More than the relative error of any one operation here, at any width. */
const ERROR: number = 2 ** -7;

export function boundsOfNumber(f: Float, value: number): Bounds {
  if (Number.isNaN(value)) return UNBOUNDED;
  const isSubnormal = value !== 0 && Math.abs(value) < f.toNumber(f.minNormal);
  return isSubnormal ? rounded(f, value, value) : { low: value, high: value, mayBeNaN: false };
}

/** Holds whatever an exact result between these may be rounded or flushed to. */
export function rounded(f: Float, least: number, most: number): Bounds {
  const minNormal = f.toNumber(f.minNormal);
  const below = (exact: number): number => {
    // A -0 may be a negative product that was too small even for our own arithmetic.
    if (exact < 0 || Object.is(exact, -0)) return Math.min(exact * (1 + ERROR), -minNormal);
    return exact * (1 - ERROR) < minNormal ? 0 : exact * (1 - ERROR);
  };
  const [low, high] = [below(least), -below(-most)];
  return Math.max(-low, high) <= f.toNumber(f.maxFinite) ? { low, high, mayBeNaN: false } : UNBOUNDED;
}

export function joinBounds(a: Bounds, b: Bounds): Bounds {
  return { low: Math.min(a.low, b.low), high: Math.max(a.high, b.high), mayBeNaN: a.mayBeNaN || b.mayBeNaN };
}

export function negated({ low, high, mayBeNaN }: Bounds): Bounds {
  return { low: -high, high: -low, mayBeNaN };
}

/** With a NaN operand the result is the other, or unless the minimum `isGuard`, perhaps that NaN. */
export function minimum(a: Bounds, b: Bounds, isGuard: boolean): Bounds {
  const ofNumbers = Math.min(a.high, b.high);
  return {
    low: Math.min(a.low, b.low),
    high: Math.max(a.mayBeNaN ? b.high : ofNumbers, b.mayBeNaN ? a.high : ofNumbers),
    mayBeNaN: isGuard ? a.mayBeNaN && b.mayBeNaN : a.mayBeNaN || b.mayBeNaN,
  };
}

export function maximum(a: Bounds, b: Bounds, isGuard: boolean): Bounds {
  return negated(minimum(negated(a), negated(b), isGuard));
}

export function clamped(a: Bounds, lower: Bounds, upper: Bounds, isGuard: boolean): Bounds {
  const { low, high, mayBeNaN } = minimum(maximum(a, lower, isGuard), upper, isGuard);
  // An upper end below the lower one gives poison.
  return { low: lower.mayBeNaN ? low : Math.max(low, lower.low), high, mayBeNaN };
}

export function absolute({ low, high, mayBeNaN }: Bounds): Bounds {
  return { low: Math.max(low, -high, 0), high: Math.max(-low, high), mayBeNaN };
}

export const isFiniteWithin = ({ low, high, mayBeNaN }: Bounds): boolean =>
  !mayBeNaN && Number.isFinite(low) && Number.isFinite(high);

/** The bounds of `FAdd`, `FSub`, `FDiv` or a product. */
export function arithmetic(op: Op, f: Float, a: Bounds, b: Bounds): Bounds {
  if (!isFiniteWithin(a) || !isFiniteWithin(b)) return UNBOUNDED;
  if (op === Op.FAdd) return rounded(f, a.low + b.low, a.high + b.high);
  if (op === Op.FSub) return rounded(f, a.low - b.high, a.high - b.low);
  if (op === Op.FDiv && b.low <= 0 && b.high >= 0) return UNBOUNDED;
  const corners = [a.low, a.high].flatMap((m) => [b.low, b.high].map((n) => (op === Op.FDiv ? m / n : m * n)));
  // A device may divide by way of a reciprocal that it flushes.
  if (op === Op.FDiv) corners.push(0);
  return rounded(f, Math.min(...corners), Math.max(...corners));
}

/** The classes of the values within bounds. */
export function classesWithin(f: Float, { low, high, mayBeNaN }: Bounds): number {
  const minNormal = f.toNumber(f.minNormal);
  const [first, last] = [classOfNumber(low || -0, minNormal), classOfNumber(high || 0, minNormal)];
  return (first > last ? FloatClass.All : 2 * last - first) | (mayBeNaN ? FloatClass.NaN : 0);
}
