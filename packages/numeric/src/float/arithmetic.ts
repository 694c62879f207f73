import { type Bits, Denormals, Rounding } from "../modes.js";
import { exponentOf, hasSignBit, powerOfTwo, roundToWhole, sumRoundedToOdd } from "./double.js";
import { Encoding } from "./encoding.js";
import { decode, encode, fusedMultiplyAdd, product, quotient, squareRoot, zeroSum } from "./exact.js";
import type { Float } from "./float.js";

const { NearestEven } = Rounding;
const { Keep } = Denormals;

const isOrdinary = (x: number): boolean => x !== 0 && Number.isFinite(x);

/**
 * Correctly rounded arithmetic, on the engine's doubles where those give the right bits and on the exact path
 * otherwise.
 *
 * Doubles serve for special operands, whose results need no rounding, and for nearest-even: a double has over twice
 * the precision of f32, so rounding `+ - * /` or a square root a second time changes nothing. They also hold the
 * product of two narrow values exactly, which serves narrow sums and products in every direction.
 */
export class Arithmetic<B extends Bits> extends Encoding<B> implements Float<B> {
  add(a: B, b: B, rounding: Rounding = NearestEven, denormals: Denormals = Keep): B {
    if (rounding !== NearestEven) return this.fma(a, this.one, b, rounding, denormals);
    return this.result(this.operand(a, denormals) + this.operand(b, denormals), rounding, denormals);
  }

  sub(a: B, b: B, rounding: Rounding = NearestEven, denormals: Denormals = Keep): B {
    if (rounding !== NearestEven) return this.fma(a, this.one, this.neg(b), rounding, denormals);
    return this.result(this.operand(a, denormals) - this.operand(b, denormals), rounding, denormals);
  }

  mul(a: B, b: B, rounding: Rounding = NearestEven, denormals: Denormals = Keep): B {
    const x = this.operand(a, denormals);
    const y = this.operand(b, denormals);
    if (rounding === NearestEven || this.width <= 32 || !isOrdinary(x) || !isOrdinary(y)) {
      return this.result(x * y, rounding, denormals);
    }
    return this.flush(encode(this, product(decode(this, a), decode(this, b)), rounding), denormals);
  }

  div(a: B, b: B, rounding: Rounding = NearestEven, denormals: Denormals = Keep): B {
    const x = this.operand(a, denormals);
    const y = this.operand(b, denormals);
    if (rounding === NearestEven || !isOrdinary(x) || !isOrdinary(y)) return this.result(x / y, rounding, denormals);
    return this.flush(encode(this, quotient(decode(this, a), decode(this, b)), rounding), denormals);
  }

  sqrt(a: B, rounding: Rounding = NearestEven, denormals: Denormals = Keep): B {
    const root = Math.sqrt(this.operand(a, denormals));
    if (rounding === NearestEven || !isOrdinary(root)) return this.fromNumber(root);
    return encode(this, squareRoot(decode(this, a)), rounding);
  }

  fma(a: B, b: B, c: B, rounding: Rounding = NearestEven, denormals: Denormals = Keep): B {
    const x = this.operand(a, denormals);
    const y = this.operand(b, denormals);
    const z = this.operand(c, denormals);
    if (!Number.isFinite(x) || !Number.isFinite(y)) return this.fromNumber(x * y + z);
    if (!Number.isFinite(z)) return this.fromNumber(z);
    if (this.width > 32) {
      const exact = fusedMultiplyAdd(this, this.fromNumber(x), this.fromNumber(y), this.fromNumber(z), rounding);
      return this.flush(exact, denormals);
    }
    const total = sumRoundedToOdd(x * y, z);
    if (total === 0) return zeroSum(this, hasSignBit(x * y), hasSignBit(z), rounding);
    return this.result(total, rounding, denormals);
  }

  rem(a: B, b: B, denormals: Denormals = Keep): B {
    return this.result(this.operand(a, denormals) % this.operand(b, denormals), NearestEven, denormals);
  }

  mod(a: B, b: B, rounding: Rounding = NearestEven, denormals: Denormals = Keep): B {
    const remainder = this.rem(this.flush(a, denormals), this.flush(b, denormals));
    if (this.isNaN(remainder)) return remainder;
    const wraps = !this.isZero(remainder) && this.isNegative(remainder) !== this.isNegative(b);
    return this.flush(wraps ? this.add(remainder, b, rounding) : this.copySign(remainder, b), denormals);
  }

  remainder(a: B, b: B, denormals: Denormals = Keep): B {
    const x = this.operand(a, denormals);
    const divisor = Math.abs(this.operand(b, denormals));
    // Reducing by twice the divisor first tells whether the quotient is odd. Each step is exact.
    let rest = Math.abs(x) % (2 * divisor);
    const odd = rest >= divisor;
    if (odd) rest -= divisor;
    if (2 * rest > divisor || (2 * rest === divisor && odd)) rest -= divisor;
    return this.result(hasSignBit(x) ? -rest : rest, NearestEven, denormals);
  }

  roundToIntegral(a: B, rounding: Rounding = NearestEven, denormals: Denormals = Keep): B {
    return this.fromNumber(roundToWhole(this.operand(a, denormals), rounding));
  }

  ldexp(a: B, exponent: number, rounding: Rounding = NearestEven, denormals: Denormals = Keep): B {
    const x = this.operand(a, denormals);
    if (!isOrdinary(x)) return this.fromNumber(x);
    // Scaling by this much takes any value of the format out of range.
    const limit = 4 * this.maxExponent;
    const scale = Math.max(-limit, Math.min(exponent, limit));
    if (this.width <= 32) return this.result(x * powerOfTwo(scale), rounding, denormals);
    return this.flush(
      encode(this, product(decode(this, a), { significand: 1n, exponent: scale }), rounding),
      denormals,
    );
  }

  exponent(a: B): number | undefined {
    const x = this.toNumber(a);
    if (!isOrdinary(x)) return undefined;
    return this.isSubnormal(a) ? exponentOf(x * powerOfTwo(64)) - 64 : exponentOf(x);
  }

  nextAfter(a: B, toward: B): B {
    if (this.isNaN(a) || this.isNaN(toward)) return this.nan;
    if (this.eq(a, toward)) return toward;
    if (this.isZero(a)) return this.copySign(this.bits.one, toward);
    const shrinks = this.lt(a, toward) === this.isNegative(a);
    return shrinks ? this.bits.sub(a, this.bits.one) : this.bits.add(a, this.bits.one);
  }

  eq(a: B, b: B, denormals: Denormals = Keep): boolean {
    return this.operand(a, denormals) === this.operand(b, denormals);
  }

  lt(a: B, b: B, denormals: Denormals = Keep): boolean {
    return this.operand(a, denormals) < this.operand(b, denormals);
  }

  le(a: B, b: B, denormals: Denormals = Keep): boolean {
    return this.operand(a, denormals) <= this.operand(b, denormals);
  }

  min(a: B, b: B, denormals: Denormals = Keep): B {
    const x = this.operand(a, denormals);
    const y = this.operand(b, denormals);
    return this.fromNumber(Number.isNaN(x) ? y : Number.isNaN(y) ? x : Math.min(x, y));
  }

  max(a: B, b: B, denormals: Denormals = Keep): B {
    const x = this.operand(a, denormals);
    const y = this.operand(b, denormals);
    return this.fromNumber(Number.isNaN(x) ? y : Number.isNaN(y) ? x : Math.max(x, y));
  }

  private operand(a: B, denormals: Denormals): number {
    return this.toNumber(denormals === Keep ? a : this.flush(a));
  }

  private result(value: number, rounding: Rounding, denormals: Denormals): B {
    const rounded = this.fromNumber(value, rounding);
    return denormals === Keep ? rounded : this.flush(rounded);
  }
}
