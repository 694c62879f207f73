// Elementary functions to any precision, by their defining formulas. Arguments are finite and inside the domain.
import { hasSignBit } from "../float/double.js";
import { type Dyadic, decode, integerSqrt, magnitudeOf } from "../float/exact.js";
import { f64 } from "../float/formats.js";
import type { FixedPoint } from "./fixed-point.js";

export type Precise = (real: FixedPoint, x: number, y: number) => Dyadic;

/** `exp` of this is out of every format's range, so larger arguments round alike. */
const EXP_LIMIT = 800;
/** `tanh` of this is nearer to one than any rounding boundary is. */
const TANH_LIMIT = 40;
/** Three to a higher power has more bits than any rounding boundary. */
const EXACT_POWER_LIMIT = 64;

const clamp = (x: number, limit: number): number => Math.max(-limit, Math.min(x, limit));

function unary(formula: (real: FixedPoint, x: bigint) => bigint, limit: number = Number.MAX_VALUE): Precise {
  return (real, x) => real.toDyadic(formula(real, real.from(clamp(x, limit))));
}

const otherLeg = (real: FixedPoint, x: bigint): bigint => real.sqrt(real.one - real.mul(x, x));

export const sin: Precise = /* @__PURE__ */ unary((real, x) => real.sin(x));
export const cos: Precise = /* @__PURE__ */ unary((real, x) => real.cos(x));
export const tan: Precise = /* @__PURE__ */ unary((real, x) => real.div(real.sin(x), real.cos(x)));
export const asin: Precise = /* @__PURE__ */ unary((real, x) => real.atan2(x, otherLeg(real, x)));
export const acos: Precise = /* @__PURE__ */ unary((real, x) => real.atan2(otherLeg(real, x), x));
export const sinh: Precise = /* @__PURE__ */ unary((real, x) => (real.exp(x) - real.exp(-x)) / 2n, EXP_LIMIT);
export const cosh: Precise = /* @__PURE__ */ unary((real, x) => (real.exp(x) + real.exp(-x)) / 2n, EXP_LIMIT);
export const tanh: Precise = /* @__PURE__ */ unary((real, x) => {
  const grown = real.exp(2n * x);
  return real.div(grown - real.one, grown + real.one);
}, TANH_LIMIT);
export const asinh: Precise = /* @__PURE__ */ unary((real, x) => real.log(x + real.sqrt(real.mul(x, x) + real.one)));
export const acosh: Precise = /* @__PURE__ */ unary((real, x) => real.log(x + real.sqrt(real.mul(x, x) - real.one)));
export const atanh: Precise = /* @__PURE__ */ unary((real, x) => real.log(real.div(real.one + x, real.one - x)) / 2n);
export const log: Precise = /* @__PURE__ */ unary((real, x) => real.log(x));
export const log2: Precise = /* @__PURE__ */ unary((real, x) => real.div(real.log(x), real.ln2));
export const inverseSqrt: Precise = /* @__PURE__ */ unary((real, x) => real.div(real.one, real.sqrt(x)));
export const radians: Precise = /* @__PURE__ */ unary((real, x) => real.mul(x, real.pi) / 180n);
export const degrees: Precise = /* @__PURE__ */ unary((real, x) => real.div(x * 180n, real.pi));

export const exp: Precise = (real, x) => real.scaledExp(real.from(clamp(x, EXP_LIMIT)));

export const atan2: Precise = (real, y, x) => {
  const angle = real.atan2(real.from(Math.abs(y)), real.from(x));
  return real.toDyadic(hasSignBit(y) ? -angle : angle);
};

/** For a positive base. */
export const pow: Precise = (real, x, y) => {
  const limit = real.from(EXP_LIMIT);
  const exponent = real.mul(real.from(y), real.log(real.from(x)));
  return real.scaledExp(magnitudeOf(exponent) <= limit ? exponent : exponent < 0n ? -limit : limit);
};

/** `x ** y` for a positive base, if that might be a rounding boundary, which no approximation could settle. */
export function exactPower(x: number, y: number): Dyadic | undefined {
  let { significand, exponent } = decode(f64, f64.fromNumber(x));
  for (; (significand & 1n) === 0n; exponent++) significand >>= 1n;
  let power = y;
  for (; !Number.isInteger(power); power *= 2) {
    const root = integerSqrt(significand);
    if (exponent % 2 !== 0 || root * root !== significand) return undefined;
    significand = root;
    exponent /= 2;
  }
  if (significand === 1n) return { significand, exponent: clamp(exponent * power, 2 * EXP_LIMIT) };
  if (power < 0 || power > EXACT_POWER_LIMIT) return undefined;
  return { significand: significand ** BigInt(power), exponent: exponent * power };
}

/** The logarithm of a power of two. */
export function exactLog2(x: number): Dyadic | undefined {
  const power = exactPower(x, 1);
  return power?.significand === 1n ? { significand: BigInt(power.exponent), exponent: 0 } : undefined;
}
