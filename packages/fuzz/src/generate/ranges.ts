// What is known of each float, which keeps arithmetic finite and tells exact values from rounded ones.
import { type Instruction, Op, scalarBits, widthOf } from "@spirvana/ir";
import { type Float, floatOfWidth } from "@spirvana/numeric";
import { STORED } from "./constants.js";
import type { Range, Writer } from "./writer.js";

export const ROUNDED: number = Number.POSITIVE_INFINITY;

export function rangeOf(w: Writer, float: Instruction): Range {
  if (float.op === Op.ConstantComposite) return union(float.args().map((lane): Range => rangeOf(w, lane)));
  if (float.op !== Op.Constant) return w.ranges.get(float) ?? STORED;
  const number = (floatOfWidth(widthOf(float.valueType)) as Float).toNumber(scalarBits(float) as number);
  const fractionBits = [0, 1, 2].find((bits: number): boolean => Number.isInteger(number * 2 ** bits)) ?? ROUNDED;
  return { bound: Math.abs(number), fractionBits };
}

export function union(ranges: readonly Range[]): Range {
  return {
    bound: Math.max(...ranges.map(({ bound }: Range): number => bound)),
    fractionBits: Math.max(...ranges.map(({ fractionBits }: Range): number => fractionBits)),
  };
}

/** Records a result's range. It counts as exact only if a half could hold it. */
export function ranged(w: Writer, result: Instruction, bound: number, fractionBits: number = ROUNDED): Instruction {
  const isExact = fractionBits <= 10 && bound * 2 ** fractionBits <= 2048;
  w.ranges.set(result, { bound, fractionBits: isExact ? fractionBits : ROUNDED });
  return result;
}

/** Clamps a float that could pass `bound`. Where infinities and NaNs are defined, only if the user `insists`. */
export function limited(w: Writer, float: Instruction, bound: number, insists: boolean = false): Instruction {
  const isIeee = w.program.dialect === "ieee";
  const range = rangeOf(w, float);
  if (isIeee ? !insists : range.bound <= bound) return float;
  const ends = [-bound, bound].map((end: number): Instruction => w.number(float.valueType, end));
  return ranged(w, w.op(isIeee ? Op.GlslNClamp : Op.GlslFClamp, float, ...ends), bound, range.fractionBits);
}

/** A float from the low bits of a word: a multiple of a quarter from -16 to 16. */
export function quarters(w: Writer, word: Instruction, type: Instruction): Instruction {
  // Small words, the commonest inputs, give both signs and both zeros.
  const centred = w.with(Op.ISub, w.with(Op.BitwiseAnd, word, 31), w.random.pick([0, 1, 2, 16]));
  return ranged(w, w.with(Op.FMul, w.emit(Op.ConvertSToF, type, [centred]), w.random.pick([0.25, -0.25, -0.5])), 16, 2);
}
