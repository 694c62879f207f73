import {
  type Bits,
  bfloat16,
  type FloatFormat,
  f32,
  f64,
  float8e4m3,
  float8e5m2,
  floatOfWidth,
  i64,
  Rounding,
} from "@spirvana/numeric";
import { FPEncoding } from "../grammar/generated/enums.js";

/** How the literals of one scalar type are spelled. */
export interface NumberSyntax {
  /** Completes "expected ...". */
  readonly description: string;
  readonly wordCount: number;
  parse(text: string): number[] | undefined;
  /** `undefined` if no literal gives exactly these words. */
  print(words: Uint32Array): string | undefined;
}

const HEXADECIMAL = /^[+-]?0x/i;

function toWords(value: bigint, wordCount: number): number[] {
  const low = Number(BigInt.asUintN(32, value));
  return wordCount === 1 ? [low] : [low, Number(BigInt.asUintN(32, value >> 32n))];
}

function fromWords(words: Uint32Array): bigint {
  return BigInt(words[0] ?? 0) | (BigInt(words[1] ?? 0) << 32n);
}

/** Any width from 1 to 64. A signed value is sign-extended to fill its words. */
export function integerSyntax(width: number, signed: boolean): NumberSyntax | undefined {
  if (width < 1 || width > 64) return undefined;
  const wordCount = Math.ceil(width / 32);
  const wrap = (value: bigint): bigint => (signed ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value));
  return {
    description: `${signed ? "a signed" : "an unsigned"} ${width}-bit integer`,
    wordCount,
    parse(text: string): number[] | undefined {
      const bits = i64.parse(text, signed);
      if (bits === undefined) return undefined;
      const isBitPattern = text[0] !== "-" && HEXADECIMAL.test(text);
      const value = i64.toBigInt(bits, signed && !isBitPattern);
      const fits = isBitPattern ? value >> BigInt(width) === 0n : wrap(value) === value;
      return fits ? toWords(wrap(value), wordCount) : undefined;
    },
    print(words: Uint32Array): string | undefined {
      const bits = fromWords(words);
      return BigInt.asUintN(32 * wordCount, wrap(bits)) === bits ? String(wrap(bits)) : undefined;
    },
  };
}

export function floatSyntax(width: number, encoding?: FPEncoding): NumberSyntax | undefined {
  const format = encoding === undefined ? floatOfWidth(width) : formatOfEncoding(encoding);
  if (format?.width !== width) return undefined;
  const wordCount = Math.ceil(width / 32);
  return {
    description: `a number in the range of a ${width}-bit float`,
    wordCount,
    parse(text: string): number[] | undefined {
      const bits = parseFloatBits(format, text);
      return bits === undefined ? undefined : toWords(BigInt(bits), wordCount);
    },
    print(words: Uint32Array): string | undefined {
      const value = fromWords(words);
      if (value >> BigInt(width) !== 0n) return undefined;
      const bits = format.bits.fromBigInt(value);
      if (width < 32 || format.isSubnormal(bits)) return format.toHex(bits);
      return format.toDecimal(bits, format === f64 ? 17 : 9);
    },
  };
}

function formatOfEncoding(encoding: FPEncoding): FloatFormat | undefined {
  if (encoding === FPEncoding.BFloat16KHR) return bfloat16;
  if (encoding === FPEncoding.Float8E4M3EXT) return float8e4m3;
  return encoding === FPEncoding.Float8E5M2EXT ? float8e5m2 : undefined;
}

/** Rounds as spirv-as does, so that one text is one module: it truncates hexadecimal digits and narrow floats. */
function parseFloatBits(format: FloatFormat, text: string): Bits | undefined {
  const nearest = format.parse(text);
  if (nearest === undefined || !format.isFinite(nearest)) return nearest;
  if (HEXADECIMAL.test(text)) return format.parse(text, Rounding.TowardZero);
  return format.width >= 32 ? nearest : format.convert(f32, f32.parse(text) as number, Rounding.TowardZero);
}
