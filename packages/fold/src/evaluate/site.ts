import type { Decoration, Op } from "@spirvana/ir";
import type { Denormals, Rounding } from "@spirvana/numeric";
import type { ValueType } from "./value-types.js";

/** The float environment of an instruction: that of its result's width, or of its operands' if it gives no float. */
export interface EvaluationMode {
  readonly rounding: Rounding;
  readonly denormals: Denormals;
  /**
   * Whether to evaluate what a strict IEEE 754 device may compute to other bits: transcendentals, and formulas of
   * several roundings such as `OpDot` or `FMix`.
   */
  readonly inexact: boolean;
}

/** A decoration with its parameters. */
export interface Modifier {
  readonly kind: Decoration;
  readonly literals: readonly number[];
}

/** Everything about an instruction but the values of its arguments. */
export interface Signature {
  readonly op: Op;
  readonly type: ValueType;
  readonly operands: readonly ValueType[];
  readonly literals?: readonly number[];
  /** Rounding, saturation and the two no-wrap decorations change the outcome. */
  readonly decorations?: readonly Modifier[];
}

/** What an operation is built for. */
export interface Site extends Required<Signature>, EvaluationMode {
  /**
   * Where devices may choose between results, as for `Round` on a tie, an interpreter must pick one and a folder
   * must not. A cautious operation gives poison there.
   */
  readonly cautious: boolean;
}

/** Specializes an opcode to a site, or gives null if it has no evaluation there. */
export type Builder<T> = (site: Site) => T | null;
export type Table<T> = readonly (readonly [Op, Builder<T>])[];

export function operandType(site: Site, index: number): ValueType {
  return site.operands[index] as ValueType;
}

export function modifierOf(site: Site, kind: Decoration): Modifier | undefined {
  return site.decorations.find((modifier: Modifier): boolean => modifier.kind === kind);
}

/** Withholds an operation from modes that allow only exact results. */
export function inexact<T>(builder: Builder<T>): Builder<T> {
  return (site: Site): T | null => (site.inexact ? builder(site) : null);
}
