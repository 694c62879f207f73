import type { Scalar } from "@spirvana/fold";
import type { Bits, FloatFormat } from "@spirvana/numeric";
import { Random } from "@spirvana/numeric/internal";
import { fromNumber } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";

/** Decides the open choices of one run. */
export class Chooser {
  readonly random: Random;
  /** Whether invocations take their turns last to first. */
  readonly reversesTurns: boolean;
  /** How near the arithmetic that may be rearranged came to overflow or underflow, as a share of the exponents. */
  strain: number = 0;
  /** How often a zero whose sign is free is negative. Some runs are all one way, to find what needs many at once. */
  private readonly negativeZeros: number;

  constructor(seed: number, reversesTurns: boolean = false) {
    this.random = new Random(seed);
    this.reversesTurns = reversesTurns;
    this.negativeZeros = [0, 1, 0.5, 0.5][seed % 4] as number;
  }

  anyValue(type: ScalarType): Scalar {
    return fromNumber(type, type.kind === "bool" ? this.random.below(2) : this.random.word());
  }

  zero(format: FloatFormat): Bits {
    return this.random.chance(this.negativeZeros) ? format.negativeZero : format.zero;
  }

  nan({ nan, bits, precision }: FloatFormat): Bits {
    const payload = bits.fromNumber(this.random.below(2 ** Math.min(precision - 2, 30)));
    return bits.or(bits.or(nan, payload), this.random.chance(0.5) ? bits.minSigned : bits.zero);
  }

  /** A finite value, moved by a few units in the last place. It keeps its sign. */
  near(format: FloatFormat, value: Bits): Bits {
    const reach = format.width < 32 ? 1 : 4;
    const { bits } = format;
    this.strain = Math.max(this.strain, Math.abs(Math.log2(Math.abs(format.toNumber(value)))) / format.maxExponent);
    const moved = bits.add(format.abs(value), bits.fromNumber(this.random.below(2 * reach + 1) - reach));
    return format.isNegative(moved) || !format.isFinite(moved) ? value : format.copySign(moved, value);
  }
}
