// Where the walks over operands stop.
import { Decoration, hasDecoration, type Instruction } from "@spirvana/ir";

export const DEPTH: number = 4;
/** The most arguments of a phi or a vector construction that are looked at. */
export const MOST_MERGED: number = 4;

/** A relaxed or saturating instruction does not compute what its opcode says. */
export function isOpaque(value: Instruction): boolean {
  return hasDecoration(value, Decoration.RelaxedPrecision) || hasDecoration(value, Decoration.SaturatedConversion);
}
