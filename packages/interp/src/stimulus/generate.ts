import type { Scalar } from "@spirvana/fold";
import { type Bits, type FloatFormat, f16, f32, f64, type Integer } from "@spirvana/numeric";
import type { Random } from "@spirvana/numeric/internal";
import { fromNumber } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";

/** How wild generated values are. */
export interface Style {
  /** Ordinary floats lie in this range. */
  readonly floats: readonly [low: number, high: number];
  /** Ordinary integers lie in this range, both ends included. */
  readonly integers: readonly [low: number, high: number];
  /** The share of values that are edge values or arbitrary bits. */
  readonly edges: number;
  /** Whether integer edge values are only the limits of their range, where overflow begins. */
  readonly limitsOnly?: boolean;
  /** The share of values that come from the modules' comparisons. */
  readonly constants: number;
  /** Whether the pixels of a quad get inputs that have nothing to do with each other, as on a tiny triangle. */
  readonly isSteep?: boolean;
  /** Ordinary integers are among these instead. */
  readonly sizes?: readonly number[];
  /** The elements of a runtime array. */
  readonly arrayLength: number;
}

/** The constants that the modules compare with, as numbers for floats and with all their bits for integers. */
export interface Dictionary {
  readonly floats: readonly number[];
  readonly integers: readonly bigint[];
}

export const NO_CONSTANTS: Dictionary = { floats: [], integers: [] };

/** Values that few shaders have trouble with. */
export const TAME: Style = { floats: [0.05, 1], integers: [1, 3], edges: 0, constants: 0, arrayLength: 64 };

function edgeFloat(format: FloatFormat, random: Random): Bits {
  const { bits, zero, one, minNormal, maxFinite, infinity, nan } = format;
  const magnitude = random.pick([
    zero,
    zero,
    one,
    bits.sub(one, bits.one),
    bits.one,
    minNormal,
    maxFinite,
    infinity,
    nan,
    format.fromNumber(random.below(8) + 0.5),
    format.fromNumber(random.below(5)),
    format.fromNumber(random.fraction() * 1e-12),
    format.fromNumber(random.fraction() * 1e9),
  ]);
  return random.chance(0.5) ? format.neg(magnitude) : magnitude;
}

/** Shaders often read floats from integer words, so some of these are floats' bits. */
function edgeInteger(bits: Integer, random: Random, style: Style): Bits {
  const floatBits = (format: FloatFormat): Bits =>
    random.chance(0.4) ? edgeFloat(format, random) : format.fromNumber(ordinaryFloat(random, style));
  switch (style.limitsOnly ? -1 : random.below(8)) {
    case 0:
      return bits.fromBigInt((BigInt(random.word()) << 32n) | BigInt(random.word()));
    case 1:
      return bits.fromBigInt((1n << BigInt(random.below(bits.width))) - BigInt(random.below(2)));
    case 2:
      return bits.fromNumber(-1 - random.below(9));
    case 3:
      return bits.fromBigInt(BigInt(floatBits(f16)) | (BigInt(floatBits(f16)) << 16n));
    case 4:
    case 5:
      return bits.fromBigInt(BigInt(floatBits(bits.width === 64 ? f64 : f32)));
    default:
      return random.pick([bits.zero, bits.allOnes, bits.minSigned, bits.minSigned, bits.maxSigned]);
  }
}

function ordinaryFloat(random: Random, { floats: [low, high] }: Style): number {
  return low + random.fraction() * (high - low);
}

/** One input value. */
export function generate(type: ScalarType, random: Random, style: Style, dictionary: Dictionary): Scalar {
  const { kind, bits, format } = type;
  if (kind === "bool") return random.chance(0.5);
  if (kind === "pointer") return bits.fromNumber((1 + random.below(100)) * 0x10000);
  if (random.chance(style.edges)) return format ? edgeFloat(format, random) : edgeInteger(bits, random, style);
  if (random.chance(style.constants)) {
    const nudge = random.pick([0, 0, 0, 1, -1]);
    if (format && dictionary.floats.length !== 0) {
      const constant = random.pick(dictionary.floats);
      return format.fromNumber(constant + nudge * random.fraction() * (Math.abs(constant) || 1));
    }
    if (bits.width === 32 && dictionary.floats.length > 1 && random.chance(0.1))
      return f32.fromNumber(random.pick(dictionary.floats));
    if (!format && dictionary.integers.length !== 0) {
      return bits.fromBigInt(random.pick(dictionary.integers) + BigInt(nudge));
    }
  }
  if (style.sizes && !format) return fromNumber(type, random.pick(style.sizes));
  const [low, high] = style.integers;
  return fromNumber(type, format ? ordinaryFloat(random, style) : low + random.below(high - low + 1));
}
