import { type FloatMode, POISON, type Scalar } from "@spirvana/fold";
import { floatOfWidth } from "@spirvana/numeric";
import { isNumber, type Leaf, toNumber } from "../values/datum.js";
import type { ScalarType } from "../values/scalar-type.js";
import { isNaNOf, type Mismatch } from "./compare.js";

/** Under `fast`, how many times further than the original's own results stray a result may lie from it. */
const MARGIN: number = 4;

function distance(type: ScalarType, a: Leaf, b: Leaf): number {
  if (a === b || (isNaNOf(type, a) && isNaNOf(type, b))) return 0;
  if (!type.format && isNumber(a) && isNumber(b)) {
    // Around the circle, so that signedness does not matter.
    return Math.abs(type.bits.toNumber(type.bits.sub(a, b), true));
  }
  const gap = Math.abs(toNumber(type, a as Scalar) - toNumber(type, b as Scalar));
  return Number.isNaN(gap) ? Number.POSITIVE_INFINITY : gap;
}

/** Whether a scalar is a NaN, or an integer with the bits of one. */
function looksLikeNaN({ bits }: ScalarType, value: Leaf): boolean {
  return isNumber(value) && floatOfWidth(bits.width)?.isNaN(value) === true;
}

/** A mismatch, and the other values that the original has been seen to give in its place. */
export class Doubt {
  readonly mismatch: Mismatch;
  /** `near`: it is a result that the original may give. `open`: the original gives no one result to compare with. */
  state: "unexplained" | "near" | "open" = "unexplained";
  private readonly float: FloatMode;
  private readonly variants = new Set<Leaf>();
  private spread: number = 0;

  constructor(mismatch: Mismatch, float: FloatMode) {
    this.mismatch = mismatch;
    this.float = float;
    this.variants.add(mismatch.before);
  }

  consider(variant: Leaf): void {
    const { type, before, after } = this.mismatch;
    if (variant === POISON) this.state = "open";
    if (variant === POISON || after === POISON) return;
    this.variants.add(variant);
    this.spread = Math.max(this.spread, distance(type, before, variant));
    const areNaNs = [...this.variants].every((value: Leaf): boolean => looksLikeNaN(type, value));
    if (variant === after || (variant !== before && areNaNs && looksLikeNaN(type, after))) this.state = "near";
    else if (areNaNs) return;
    else if (this.float === "fast") {
      if (this.spread === Number.POSITIVE_INFINITY) this.state = "open";
      else if (this.spread > 0 && distance(type, before, after) <= MARGIN * this.spread) this.state = "near";
    } else if (this.variants.size > 2) {
      // Several choices meet here, and runs cannot try every combination.
      this.state = "open";
    }
  }
}
