import { bitLength, type Dyadic, decode, integerSqrt, magnitudeOf } from "../float/exact.js";
import { f64 } from "../float/formats.js";

/**
 * Real numbers as integers scaled by `2 ** places`. Each operation is off by a few units of the last place for every
 * term of its series, so callers keep guard bits.
 */
export class FixedPoint {
  readonly one: bigint;
  private readonly shift: bigint;
  private knownPi: bigint | undefined;
  private knownLn2: bigint | undefined;

  constructor(readonly places: number) {
    this.shift = BigInt(places);
    this.one = 1n << this.shift;
  }

  get pi(): bigint {
    this.knownPi ??= 16n * this.oddSeries(this.one / 5n, -1n) - 4n * this.oddSeries(this.one / 239n, -1n);
    return this.knownPi;
  }

  get ln2(): bigint {
    this.knownLn2 ??= 2n * this.oddSeries(this.one / 3n, 1n);
    return this.knownLn2;
  }

  from(x: number): bigint {
    const { significand, exponent } = decode(f64, f64.fromNumber(x));
    return significand << BigInt(exponent + this.places);
  }

  toDyadic(x: bigint): Dyadic {
    return { significand: x, exponent: -this.places };
  }

  mul(x: bigint, y: bigint): bigint {
    return (x * y) >> this.shift;
  }

  div(x: bigint, y: bigint): bigint {
    return (x << this.shift) / y;
  }

  sqrt(x: bigint): bigint {
    return integerSqrt(x << this.shift);
  }

  /** Keeps the power of two apart, so that a tiny result loses no precision. */
  scaledExp(x: bigint): Dyadic {
    const twos = x / this.ln2;
    const rest = x - twos * this.ln2;
    let total = 0n;
    for (let term = this.one, n = 1n; term !== 0n; n++) {
      total += term;
      term = this.mul(term, rest) / n;
    }
    return { significand: total, exponent: Number(twos) - this.places };
  }

  exp(x: bigint): bigint {
    const { significand, exponent } = this.scaledExp(x);
    return significand << BigInt(exponent + this.places);
  }

  log(x: bigint): bigint {
    const twos = BigInt(bitLength(x) - 1 - this.places);
    const mantissa = x >> twos;
    return twos * this.ln2 + 2n * this.oddSeries(this.div(mantissa - this.one, mantissa + this.one), 1n);
  }

  sin(x: bigint): bigint {
    const angle = x % (2n * this.pi);
    const square = this.mul(angle, angle);
    let total = 0n;
    for (let term = angle, n = 1n; term !== 0n; n += 2n) {
      total += term;
      term = -this.mul(term, square) / ((n + 1n) * (n + 2n));
    }
    return total;
  }

  cos(x: bigint): bigint {
    return this.sin(x + this.pi / 2n);
  }

  /** The angle of a point other than the origin. A zero `y` counts as positive. */
  atan2(y: bigint, x: bigint): bigint {
    const rise = magnitudeOf(y);
    const run = magnitudeOf(x);
    const acute =
      rise <= run ? this.atanOfFraction(this.div(rise, run)) : this.pi / 2n - this.atanOfFraction(this.div(run, rise));
    const angle = x < 0n ? this.pi - acute : acute;
    return y < 0n ? -angle : angle;
  }

  private atanOfFraction(x: bigint): bigint {
    return 2n * this.oddSeries(this.div(x, this.one + this.sqrt(this.one + this.mul(x, x))), -1n);
  }

  /** The series of `atanh`, or with a sign of -1 that of `atan`, for `x` well below one. */
  private oddSeries(x: bigint, sign: bigint): bigint {
    const ratio = sign * this.mul(x, x);
    let total = 0n;
    for (let power = x, n = 1n; magnitudeOf(power) >= n; n += 2n) {
      total += power / n;
      power = this.mul(power, ratio);
    }
    return total;
  }
}
