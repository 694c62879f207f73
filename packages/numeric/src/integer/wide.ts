import type { Bits } from "../modes.js";
import { CommonInteger } from "./common.js";
import type { Integer } from "./integer.js";
import { i32 } from "./narrow.js";

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const asSigned = (a: bigint): bigint => BigInt.asIntN(64, a);
const low = (a: bigint): number => Number(a & 0xffff_ffffn);
const high = (a: bigint): number => Number(a >> 32n);

class WideInteger extends CommonInteger<bigint> implements Integer<bigint> {
  constructor() {
    super(64, 0n, 1n, wrap(-1n), 1n << 63n, (1n << 63n) - 1n);
  }

  fromNumber(value: number): bigint {
    return wrap(BigInt(value));
  }

  fromBigInt(value: bigint): bigint {
    return wrap(value);
  }

  toNumber(a: bigint, signed: boolean = false): number {
    return Number(this.toBigInt(a, signed));
  }

  toBigInt(a: bigint, signed: boolean = false): bigint {
    return signed ? asSigned(a) : a;
  }

  toDecimal(a: bigint, signed: boolean): string {
    return String(this.toBigInt(a, signed));
  }

  add(a: bigint, b: bigint): bigint {
    return wrap(a + b);
  }

  sub(a: bigint, b: bigint): bigint {
    return wrap(a - b);
  }

  mul(a: bigint, b: bigint): bigint {
    return wrap(a * b);
  }

  umulHigh(a: bigint, b: bigint): bigint {
    return (a * b) >> 64n;
  }

  smulHigh(a: bigint, b: bigint): bigint {
    return wrap((asSigned(a) * asSigned(b)) >> 64n);
  }

  udiv(a: bigint, b: bigint): bigint | undefined {
    return b === 0n ? undefined : a / b;
  }

  umod(a: bigint, b: bigint): bigint | undefined {
    return b === 0n ? undefined : a % b;
  }

  sdiv(a: bigint, b: bigint): bigint | undefined {
    return this.hasSignedQuotient(a, b) ? wrap(asSigned(a) / asSigned(b)) : undefined;
  }

  srem(a: bigint, b: bigint): bigint | undefined {
    return this.hasSignedQuotient(a, b) ? wrap(asSigned(a) % asSigned(b)) : undefined;
  }

  and(a: bigint, b: bigint): bigint {
    return a & b;
  }

  or(a: bigint, b: bigint): bigint {
    return a | b;
  }

  xor(a: bigint, b: bigint): bigint {
    return a ^ b;
  }

  not(a: bigint): bigint {
    return wrap(~a);
  }

  shl(a: bigint, count: Bits): bigint | undefined {
    return count < 64 ? wrap(a << BigInt(count)) : undefined;
  }

  lshr(a: bigint, count: Bits): bigint | undefined {
    return count < 64 ? a >> BigInt(count) : undefined;
  }

  ashr(a: bigint, count: Bits): bigint | undefined {
    return count < 64 ? wrap(asSigned(a) >> BigInt(count)) : undefined;
  }

  insertField(base: bigint, insert: bigint, offset: Bits, count: Bits): bigint | undefined {
    if (Number(offset) + Number(count) > 64) return undefined;
    const field = BigInt.asUintN(Number(count), -1n) << BigInt(offset);
    return (base & ~field) | ((insert << BigInt(offset)) & field);
  }

  extractField(a: bigint, offset: Bits, count: Bits, signed: boolean): bigint | undefined {
    if (Number(offset) + Number(count) > 64) return undefined;
    const shifted = a >> BigInt(offset);
    return signed ? wrap(BigInt.asIntN(Number(count), shifted)) : BigInt.asUintN(Number(count), shifted);
  }

  reverse(a: bigint): bigint {
    return (BigInt(i32.reverse(low(a))) << 32n) | BigInt(i32.reverse(high(a)));
  }

  popCount(a: bigint): number {
    return i32.popCount(low(a)) + i32.popCount(high(a));
  }

  leadingZeros(a: bigint): number {
    return high(a) === 0 ? 32 + i32.leadingZeros(low(a)) : i32.leadingZeros(high(a));
  }

  trailingZeros(a: bigint): number {
    return low(a) === 0 ? 32 + i32.trailingZeros(high(a)) : i32.trailingZeros(low(a));
  }

  slt(a: bigint, b: bigint): boolean {
    return asSigned(a) < asSigned(b);
  }
}

/** 64-bit integers. */
export const i64: Integer<bigint> = /* @__PURE__ */ new WideInteger();
