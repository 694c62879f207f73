// Elementary functions in doubles, from `+ - * /` and square roots alone, so that every engine agrees on them.
// Arguments are f32 values inside the function's domain. Each formula is free of cancellation.
import { exponentOf, hasSignBit, powerOfTwo } from "../float/double.js";

/**
 * Bounds the relative error of every estimate. The worst is `pow`, whose exponent of up to 150 magnifies some eight
 * roundings of 2^-53 to 2^-43.
 */
export const ESTIMATE_ERROR: number = 1 / 0x100_0000_0000;

/** Two to this power, or its reciprocal, is far outside f32 and well inside a double. */
const EXPONENT_LIMIT = 400;

/** 1/n! at index n. */
const INVERSE_FACTORIALS: readonly number[] = [
  1,
  1,
  1 / 2,
  1 / 6,
  1 / 24,
  1 / 120,
  1 / 720,
  1 / 5040,
  1 / 40320,
  1 / 362880,
  1 / 3628800,
  1 / 39916800,
  1 / 479001600,
  1 / 6227020800,
  1 / 87178291200,
  1 / 1307674368000,
  1 / 20922789888000,
  1 / 355687428096000,
];

/** The sum of `z ** k / (first + k * step)!`. */
function factorialSeries(z: number, first: number, step: number): number {
  let total = 0;
  for (let n = first + step * (step === 1 ? 12 : 8); n >= first; n -= step) {
    total = total * z + (INVERSE_FACTORIALS[n] as number);
  }
  return total;
}

/** The sum of `z ** k / (2k + 1)`, for `z` within 0.04 of zero. */
function oddSeries(z: number): number {
  const tail = 1 / 11 + z * (1 / 13 + z * (1 / 15 + z * (1 / 17 + z * (1 / 19 + z * (1 / 21)))));
  return 1 + z * (1 / 3 + z * (1 / 5 + z * (1 / 7 + z * (1 / 9 + z * tail))));
}

export function exp2(x: number): number {
  const clamped = Math.max(-EXPONENT_LIMIT, Math.min(x, EXPONENT_LIMIT));
  const whole = Math.round(clamped);
  return factorialSeries((clamped - whole) * Math.LN2, 0, 1) * powerOfTwo(whole);
}

export const exp = (x: number): number => exp2(x * Math.LOG2E);
const expm1 = (x: number): number => (Math.abs(x) < 0.34 ? x * factorialSeries(x, 1, 1) : exp(x) - 1);

/** `log(1 + x)`, for `1 + x` within a factor of √2 of one. */
function logNearOne(x: number): number {
  const ratio = x / (2 + x);
  return 2 * ratio * oddSeries(ratio * ratio);
}

export function log2(x: number): number {
  const whole = exponentOf(x * Math.SQRT2);
  return whole + logNearOne(x * powerOfTwo(-whole) - 1) * Math.LOG2E;
}

export const log = (x: number): number => log2(x) * Math.LN2;
const log1p = (x: number): number => (x < 0.4 ? logNearOne(x) : log(1 + x));
export const pow = (x: number, y: number): number => exp2(y * log2(x));

/** The binary digits of 2/π, 24 at a time: the product of one group and an f32 is exact. */
const TWO_OVER_PI: readonly number[] = [
  0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb,
];

/** The sine of `x` plus some quarter turns, for `x` not negative. Whole turns drop out of each partial product. */
function shiftedSine(x: number, quarterTurns: number): number {
  let quadrant = quarterTurns;
  let fraction = 0;
  let scaled = x;
  const negligible = Math.min(x, 1) * 1e-36;
  for (let i = 0; i < TWO_OVER_PI.length && scaled > negligible; i++) {
    scaled /= 0x100_0000;
    const partial = scaled * (TWO_OVER_PI[i] as number);
    const term = partial - 4 * Math.floor(partial / 4);
    const whole = Math.floor(fraction + term + 0.5);
    quadrant += whole;
    fraction = fraction - whole + term;
  }
  const angle = fraction * (Math.PI / 2);
  const value = quadrant & 1 ? factorialSeries(-angle * angle, 0, 2) : angle * factorialSeries(-angle * angle, 1, 2);
  return quadrant & 2 ? -value : value;
}

export const sin = (x: number): number => Math.sign(x) * shiftedSine(Math.abs(x), 0);
export const cos = (x: number): number => shiftedSine(Math.abs(x), 1);
export const tan = (x: number): number => sin(x) / cos(x);

/** For `x` from 0 to 1. Halving the angle twice brings it within reach of the series. */
function atanOfFraction(x: number): number {
  const half = x / (1 + Math.sqrt(1 + x * x));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  return 4 * quarter * oddSeries(-quarter * quarter);
}

export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  const acute = rise <= run ? atanOfFraction(rise / run) : Math.PI / 2 - atanOfFraction(run / rise);
  const angle = x < 0 ? Math.PI - acute : acute;
  return hasSignBit(y) ? -angle : angle;
}

export const asin = (x: number): number => atan2(x, Math.sqrt((1 - x) * (1 + x)));
export const acos = (x: number): number => atan2(Math.sqrt((1 - x) * (1 + x)), x);

export function sinh(x: number): number {
  const grown = expm1(Math.abs(x));
  return (Math.sign(x) * (grown + grown / (grown + 1))) / 2;
}

export const cosh = (x: number): number => (exp(x) + exp(-x)) / 2;

export function tanh(x: number): number {
  const grown = expm1(2 * Math.abs(x));
  return (Math.sign(x) * grown) / (grown + 2);
}

export const asinh = (x: number): number => Math.sign(x) * log1p(Math.abs(x) + (x * x) / (1 + Math.sqrt(1 + x * x)));
export const acosh = (x: number): number => log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
export const atanh = (x: number): number => (Math.sign(x) * log1p((2 * Math.abs(x)) / (1 - Math.abs(x)))) / 2;
export const inverseSqrt = (x: number): number => 1 / Math.sqrt(x);
export const radians = (x: number): number => x * (Math.PI / 180);
export const degrees = (x: number): number => x * (180 / Math.PI);
