import type { Bits } from "../modes.js";
import { CommonInteger } from "./common.js";
import type { Integer } from "./integer.js";

const TWO_TO_32 = 0x1_0000_0000;

/** Integers of up to 32 bits, held in a `number`. */
class NarrowInteger extends CommonInteger<number> implements Integer<number> {
  /** The bits of a 32-bit word above this width. */
  private readonly spare: number;

  constructor(width: number) {
    const allOnes = -1 >>> (32 - width);
    super(width, 0, 1, allOnes, (allOnes >>> 1) + 1, allOnes >>> 1);
    this.spare = 32 - width;
  }

  fromNumber(value: number): number {
    return (value << this.spare) >>> this.spare;
  }

  fromBigInt(value: bigint): number {
    return Number(BigInt.asUintN(this.width, value));
  }

  toNumber(a: number, signed: boolean = false): number {
    return signed ? this.signed(a) : a;
  }

  toBigInt(a: number, signed: boolean = false): bigint {
    return BigInt(this.toNumber(a, signed));
  }

  toDecimal(a: number, signed: boolean): string {
    return String(this.toNumber(a, signed));
  }

  add(a: number, b: number): number {
    return this.fromNumber(a + b);
  }

  sub(a: number, b: number): number {
    return this.fromNumber(a - b);
  }

  mul(a: number, b: number): number {
    return this.fromNumber(Math.imul(a, b));
  }

  umulHigh(a: number, b: number): number {
    if (this.width <= 16) return (a * b) >>> this.width;
    // The rounded product is off by at most 2^11, far less than the unit that is rounded to.
    return Math.round((a * b - this.mul(a, b)) / TWO_TO_32);
  }

  smulHigh(a: number, b: number): number {
    return this.fromNumber(this.umulHigh(a, b) - (this.isNegative(a) ? b : 0) - (this.isNegative(b) ? a : 0));
  }

  udiv(a: number, b: number): number | undefined {
    return b === 0 ? undefined : (a / b) >>> 0;
  }

  umod(a: number, b: number): number | undefined {
    return b === 0 ? undefined : a % b;
  }

  sdiv(a: number, b: number): number | undefined {
    return this.hasSignedQuotient(a, b) ? this.fromNumber(this.signed(a) / this.signed(b)) : undefined;
  }

  srem(a: number, b: number): number | undefined {
    return this.hasSignedQuotient(a, b) ? this.fromNumber(this.signed(a) % this.signed(b)) : undefined;
  }

  and(a: number, b: number): number {
    return (a & b) >>> 0;
  }

  or(a: number, b: number): number {
    return (a | b) >>> 0;
  }

  xor(a: number, b: number): number {
    return (a ^ b) >>> 0;
  }

  not(a: number): number {
    return this.fromNumber(~a);
  }

  shl(a: number, count: Bits): number | undefined {
    return count < this.width ? this.fromNumber(a << Number(count)) : undefined;
  }

  lshr(a: number, count: Bits): number | undefined {
    return count < this.width ? a >>> Number(count) : undefined;
  }

  ashr(a: number, count: Bits): number | undefined {
    return count < this.width ? this.fromNumber(this.signed(a) >> Number(count)) : undefined;
  }

  insertField(base: number, insert: number, offset: Bits, count: Bits): number | undefined {
    const start = Number(offset);
    const size = Number(count);
    if (start + size > this.width) return undefined;
    if (size === 0) return base;
    const field = (-1 >>> (32 - size)) << start;
    return ((base & ~field) | ((insert << start) & field)) >>> 0;
  }

  extractField(a: number, offset: Bits, count: Bits, signed: boolean): number | undefined {
    const start = Number(offset);
    const size = Number(count);
    if (start + size > this.width) return undefined;
    if (size === 0) return 0;
    const atTop = a << (32 - start - size);
    return signed ? this.fromNumber(atTop >> (32 - size)) : atTop >>> (32 - size);
  }

  reverse(a: number): number {
    let x = ((a >>> 1) & 0x55555555) | ((a & 0x55555555) << 1);
    x = ((x >>> 2) & 0x33333333) | ((x & 0x33333333) << 2);
    x = ((x >>> 4) & 0x0f0f0f0f) | ((x & 0x0f0f0f0f) << 4);
    x = ((x >>> 8) & 0x00ff00ff) | ((x & 0x00ff00ff) << 8);
    return ((x >>> 16) | (x << 16)) >>> this.spare;
  }

  popCount(a: number): number {
    let count = 0;
    for (let rest = a | 0; rest !== 0; rest &= rest - 1) count++;
    return count;
  }

  leadingZeros(a: number): number {
    return Math.clz32(a) - this.spare;
  }

  trailingZeros(a: number): number {
    return a === 0 ? this.width : 31 - Math.clz32(a & -a);
  }

  slt(a: number, b: number): boolean {
    return a << this.spare < b << this.spare;
  }

  private signed(a: number): number {
    return (a << this.spare) >> this.spare;
  }
}

/** 8-bit integers. */
export const i8: Integer<number> = /* @__PURE__ */ new NarrowInteger(8);
/** 16-bit integers. */
export const i16: Integer<number> = /* @__PURE__ */ new NarrowInteger(16);
/** 32-bit integers. */
export const i32: Integer<number> = /* @__PURE__ */ new NarrowInteger(32);
