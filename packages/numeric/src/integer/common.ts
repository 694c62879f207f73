import type { Bits } from "../modes.js";
import type { Integer } from "./integer.js";

const LITERAL = /^([+-]?)(?:(0x[0-9a-f]+)|0([0-7]*)|([1-9][0-9]*))$/i;

/** The operations that read the same whether bits are a `number` or a `bigint`. */
export abstract class CommonInteger<B extends Bits> {
  constructor(
    readonly width: number,
    readonly zero: B,
    readonly one: B,
    readonly allOnes: B,
    readonly minSigned: B,
    readonly maxSigned: B,
  ) {}

  abstract fromNumber(value: number): B;
  abstract fromBigInt(value: bigint): B;
  abstract toBigInt(a: B, signed?: boolean): bigint;
  abstract add(a: B, b: B): B;
  abstract sub(a: B, b: B): B;
  abstract srem(a: B, b: B): B | undefined;
  abstract slt(a: B, b: B): boolean;

  convert<S extends Bits>(source: Integer<S>, a: S, signed: boolean): B {
    return source.width <= 32
      ? this.fromNumber(source.toNumber(a, signed))
      : this.fromBigInt(source.toBigInt(a, signed));
  }

  saturate(value: bigint, signed: boolean): B {
    const lowest = signed ? this.minSigned : this.zero;
    const highest = signed ? this.maxSigned : this.allOnes;
    if (value < this.toBigInt(lowest, signed)) return lowest;
    return value > highest ? highest : this.fromBigInt(value);
  }

  parse(text: string, signed: boolean): B | undefined {
    const match = LITERAL.exec(text);
    if (!match) return undefined;
    const [, sign, hex, octal, decimal] = match;
    const magnitude = BigInt(hex ?? decimal ?? `0o0${octal}`);
    if (sign === "-") return signed && magnitude <= this.minSigned ? this.fromBigInt(-magnitude) : undefined;
    return magnitude <= (signed && !hex ? this.maxSigned : this.allOnes) ? this.fromBigInt(magnitude) : undefined;
  }

  neg(a: B): B {
    return this.sub(this.zero, a);
  }

  abs(a: B): B {
    return this.isNegative(a) ? this.neg(a) : a;
  }

  carries(a: B, b: B): boolean {
    return this.add(a, b) < a;
  }

  borrows(a: B, b: B): boolean {
    return a < b;
  }

  smod(a: B, b: B): B | undefined {
    const remainder = this.srem(a, b);
    if (remainder === undefined || remainder === this.zero) return remainder;
    return this.isNegative(remainder) === this.isNegative(b) ? remainder : this.add(remainder, b);
  }

  isNegative(a: B): boolean {
    return a >= this.minSigned;
  }

  ult(a: B, b: B): boolean {
    return a < b;
  }

  ule(a: B, b: B): boolean {
    return a <= b;
  }

  sle(a: B, b: B): boolean {
    return !this.slt(b, a);
  }

  umin(a: B, b: B): B {
    return b < a ? b : a;
  }

  umax(a: B, b: B): B {
    return a < b ? b : a;
  }

  smin(a: B, b: B): B {
    return this.slt(b, a) ? b : a;
  }

  smax(a: B, b: B): B {
    return this.slt(a, b) ? b : a;
  }

  protected hasSignedQuotient(a: B, b: B): boolean {
    return b !== this.zero && (a !== this.minSigned || b !== this.allOnes);
  }
}
