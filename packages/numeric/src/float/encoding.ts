import type { Integer } from "../integer/integer.js";
import { type Bits, Denormals, Rounding, roundsAway } from "../modes.js";
import { exponentOf, hasSignBit, powerOfTwo, roundToWhole } from "./double.js";
import { encode, overflow } from "./exact.js";
import type { FloatFormat } from "./float.js";
import { parseLiteral, printDecimal, printHex } from "./literals.js";

/**
 * A format of a sign, a biased exponent and a fraction. Its values are all doubles, so every conversion goes through
 * one and still rounds once. A format wider than 32 bits overrides `toNumber` and `fromNumber`.
 */
export class Encoding<B extends Bits> implements FloatFormat<B> {
  readonly width: number;
  readonly minExponent: number;
  readonly maxExponent: number;
  readonly zero: B;
  readonly negativeZero: B;
  readonly one: B;
  readonly minNormal: B;
  readonly maxFinite: B;
  readonly infinity: B;
  readonly nan: B;

  /** Without infinities, the top exponent holds numbers too and only its last fraction is a NaN. */
  constructor(
    readonly bits: Integer<B>,
    readonly precision: number,
    private readonly hasInfinity: boolean = true,
  ) {
    const bias = (1 << (bits.width - precision - 1)) - 1;
    const unit = 1n << BigInt(precision - 1);
    const firstSpecial = hasInfinity ? BigInt(2 * bias + 1) * unit : BigInt(bits.maxSigned);
    this.width = bits.width;
    this.minExponent = 1 - bias;
    this.maxExponent = hasInfinity ? bias : bias + 1;
    this.zero = bits.zero;
    this.negativeZero = bits.minSigned;
    this.one = bits.fromBigInt(BigInt(bias) * unit);
    this.minNormal = bits.fromBigInt(unit);
    this.maxFinite = bits.fromBigInt(firstSpecial - 1n);
    this.infinity = bits.fromBigInt(firstSpecial);
    this.nan = bits.fromBigInt(firstSpecial | (unit >> 1n));
  }

  isNaN(a: B): boolean {
    return this.abs(a) > (this.hasInfinity ? this.infinity : this.maxFinite);
  }

  isInfinite(a: B): boolean {
    return this.hasInfinity && this.abs(a) === this.infinity;
  }

  isFinite(a: B): boolean {
    return this.abs(a) <= this.maxFinite;
  }

  isZero(a: B): boolean {
    return a === this.zero || a === this.negativeZero;
  }

  isSubnormal(a: B): boolean {
    return this.abs(a) < this.minNormal && !this.isZero(a);
  }

  isNormal(a: B): boolean {
    return this.abs(a) >= this.minNormal && this.isFinite(a);
  }

  isNegative(a: B): boolean {
    return a >= this.negativeZero;
  }

  neg(a: B): B {
    return this.bits.xor(a, this.negativeZero);
  }

  abs(a: B): B {
    return this.bits.and(a, this.bits.maxSigned);
  }

  copySign(magnitude: B, sign: B): B {
    return this.isNegative(magnitude) === this.isNegative(sign) ? magnitude : this.neg(magnitude);
  }

  flush(a: B, denormals: Denormals = Denormals.Flush): B {
    return denormals === Denormals.Flush && this.abs(a) < this.minNormal ? this.bits.and(a, this.negativeZero) : a;
  }

  toNumber(a: B): number {
    const magnitude = Number(this.abs(a));
    const sign = magnitude === a ? 1 : -1;
    if (magnitude > this.maxFinite) return this.isNaN(a) ? Number.NaN : sign * Number.POSITIVE_INFINITY;
    const fractionBits = this.precision - 1;
    const binade = Math.max((magnitude >>> fractionBits) - 1, 0);
    return sign * (magnitude - (binade << fractionBits)) * powerOfTwo(binade + this.minExponent - fractionBits);
  }

  fromNumber(value: number, rounding: Rounding = Rounding.NearestEven): B {
    if (Number.isNaN(value)) return this.nan;
    const negative = hasSignBit(value);
    const magnitude = Number.isFinite(value) ? this.roundMagnitude(Math.abs(value), negative, rounding) : this.infinity;
    return negative && magnitude !== this.nan ? this.neg(magnitude) : magnitude;
  }

  fromBigInt(value: bigint, rounding: Rounding = Rounding.NearestEven): B {
    const result = encode(this, { significand: value, exponent: 0 }, rounding);
    return this.isNaN(result) ? this.nan : result;
  }

  convert<S extends Bits>(source: FloatFormat<S>, a: S, rounding?: Rounding, denormals: Denormals = Denormals.Keep): B {
    return this.flush(this.fromNumber(source.toNumber(source.flush(a, denormals)), rounding), denormals);
  }

  convertSaturating<S extends Bits>(source: FloatFormat<S>, a: S, rounding?: Rounding): B {
    const limit = this.toNumber(this.maxFinite);
    return this.fromNumber(Math.max(-limit, Math.min(source.toNumber(a), limit)), rounding);
  }

  fromInteger<I extends Bits>(source: Integer<I>, a: I, signed: boolean, rounding?: Rounding): B {
    const value = source.toNumber(a, signed);
    if (Number.isSafeInteger(value)) return this.fromNumber(value, rounding);
    return this.fromBigInt(source.toBigInt(a, signed), rounding);
  }

  toInteger<I extends Bits>(target: Integer<I>, a: B, signed: boolean, rounding?: Rounding): I | undefined {
    const whole = roundToWhole(this.toNumber(a), rounding ?? Rounding.TowardZero);
    const limit = powerOfTwo(signed ? target.width - 1 : target.width);
    return whole < limit && whole >= (signed ? -limit : 0) ? target.fromNumber(whole) : undefined;
  }

  toIntegerSaturating<I extends Bits>(target: Integer<I>, a: B, signed: boolean, rounding?: Rounding): I {
    if (this.isNaN(a)) return target.zero;
    const inRange = this.toInteger(target, a, signed, rounding);
    if (inRange !== undefined) return inRange;
    if (this.isNegative(a)) return signed ? target.minSigned : target.zero;
    return signed ? target.maxSigned : target.allOnes;
  }

  parse(text: string, rounding: Rounding = Rounding.NearestEven): B | undefined {
    return parseLiteral(this, text, rounding);
  }

  toHex(a: B): string {
    return printHex(this, a);
  }

  toDecimal(a: B, digits?: number): string {
    return printDecimal(this, a, digits);
  }

  private roundMagnitude(magnitude: number, negative: boolean, rounding: Rounding): B {
    const fractionBits = this.precision - 1;
    const leading = Math.max(exponentOf(magnitude), this.minExponent);
    const units = magnitude * powerOfTwo(fractionBits - leading);
    let kept = Math.floor(units);
    if (kept !== units && roundsAway(rounding, negative, units - kept - 0.5, (kept & 1) === 1)) kept++;
    const encoded = (leading - this.minExponent) * (1 << fractionBits) + kept;
    return encoded > this.maxFinite ? overflow(this, negative, rounding) : this.bits.fromNumber(encoded);
  }
}
