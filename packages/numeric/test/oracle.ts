// A slow model of floats that shares no method with the package: values are fractions, and rounding is a search
// through the encodings for the two that bracket the value.
import { bfloat16, f16, f32, f64, float8e4m3, float8e5m2, Rounding } from "../src/index.js";
import { Random } from "../src/random.js";

export const ROUNDINGS = [Rounding.NearestEven, Rounding.TowardZero, Rounding.TowardPositive, Rounding.TowardNegative];

/** A numerator and a positive denominator. */
export type Fraction = [bigint, bigint];
export const plus = ([a, b]: Fraction, [c, d]: Fraction): Fraction => [a * d + c * b, b * d];
export const times = ([a, b]: Fraction, [c, d]: Fraction): Fraction => [a * c, b * d];
export const over = ([a, b]: Fraction, [c, d]: Fraction): Fraction => (c < 0n ? [-a * d, -b * c] : [a * d, b * c]);
export const negated = ([a, b]: Fraction): Fraction => [-a, b];
export const compare = ([a, b]: Fraction, [c, d]: Fraction) => Math.sign(Number(a * d - c * b));

export function toWhole([a, b]: Fraction, rounding: Rounding) {
  const floor = a / b - (a % b < 0n ? 1n : 0n);
  const twiceRest = 2n * (a - floor * b);
  if (twiceRest === 0n || rounding === Rounding.TowardNegative) return floor;
  if (rounding === Rounding.TowardPositive) return floor + 1n;
  if (rounding === Rounding.TowardZero) return a < 0n ? floor + 1n : floor;
  return twiceRest > b || (twiceRest === b && floor % 2n !== 0n) ? floor + 1n : floor;
}

function model(name, format, exponentBits, fractionBits, hasInfinity = true) {
  const width = 1 + exponentBits + fractionBits;
  const unit = 1n << BigInt(fractionBits);
  const sign = 1n << BigInt(width - 1);
  const bias = (1n << BigInt(exponentBits - 1)) - 1n;
  const beyond = hasInfinity ? sign - unit : sign - 1n;
  const bits = (n) => (width > 32 ? n : Number(n));

  function value(pattern): Fraction {
    const n = BigInt(pattern);
    const field = (n % sign) / unit;
    const significand = (n % unit) + (field === 0n ? 0n : unit);
    const power = (field === 0n ? 1n : field) - bias - BigInt(fractionBits);
    const signed = n >= sign ? -significand : significand;
    return power < 0n ? [signed, 1n << -power] : [signed << power, 1n];
  }

  /** Rounds the magnitude that `against` compares with a fraction. */
  function search(negative, against, rounding) {
    let low = 0n;
    for (let step = sign / 2n; step > 0n; step /= 2n) {
      if (low + step < beyond && against(value(low + step)) >= 0) low += step;
    }
    let up = rounding === (negative ? Rounding.TowardNegative : Rounding.TowardPositive) && against(value(low)) > 0;
    if (rounding === Rounding.NearestEven) {
      const side = against(times(plus(value(low), value(low + 1n)), [1n, 2n]));
      up = side > 0 || (side === 0 && low % 2n === 1n);
    }
    const magnitude = up ? low + 1n : low;
    return bits(magnitude + (negative && (hasInfinity || magnitude !== beyond) ? sign : 0n));
  }

  const isNegative = (pattern) => BigInt(pattern) >= sign;
  const edges = [0n, 1n, 2n, unit - 1n, unit, unit + 1n, beyond - 1n, beyond - 2n];
  for (const field of [bias - 1n, bias, bias + 1n]) edges.push(field * unit - 1n, field * unit, field * unit + 1n);

  return {
    name,
    format,
    width,
    value,
    search,
    isNegative,
    isFinite: (pattern) => BigInt(pattern) % sign < beyond,
    round: (x: Fraction, rounding, negativeZero = false) =>
      search(x[0] < 0n || (x[0] === 0n && negativeZero), (y) => compare(x[0] < 0n ? negated(x) : x, y), rounding),
    /** Finite values at the ends of the ranges and around one. */
    edges: edges.flatMap((n) => [bits(n), bits(n + sign)]),
    /** A finite value; half of them are near one and end in zeros, so that sums interact and ties occur. */
    sample(random) {
      const n = random(width - 1) % beyond;
      const sparse = (bias - 4n + random(3)) * unit + ((n % unit) & (-1n << (random(6) % BigInt(fractionBits))));
      return bits((random(1) ? n : sparse) + random(1) * sign);
    },
  };
}

export const HALF = model("f16", f16, 5, 10);
export const SINGLE = model("f32", f32, 8, 23);
export const DOUBLE = model("f64", f64, 11, 52);
export const IEEE = [HALF, SINGLE, DOUBLE];
export const FORMATS = [
  ...IEEE,
  model("bfloat16", bfloat16, 8, 7),
  model("float8e4m3", float8e4m3, 4, 3, false),
  model("float8e5m2", float8e5m2, 5, 2),
];

/** A seeded source of random integers of up to 64 bits. */
export function randomBits(seed) {
  const random = new Random(seed);
  return (count) => random.bits(count);
}

/** An equality check that is cheap enough to run a million times. */
export function same(actual, expected, ...context) {
  if (!Object.is(actual, expected)) throw new Error(`${context.join(" ")}: got ${actual}, expected ${expected}`);
}
