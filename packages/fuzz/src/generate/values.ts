import { type Instruction, isSigned, Op } from "@spirvana/ir";
import { isBoolean, isFloat, isInteger } from "../builder.js";
import { constant, STORED } from "./constants.js";
import { limited, quarters, ROUNDED, rangeOf } from "./ranges.js";
import type { Productions, Writer } from "./writer.js";

/** Writes an expression of at most `depth` levels, whose value is fit to be stored. */
export function value(w: Writer, type: Instruction, depth: number): Instruction {
  const result = rawValue(w, type, depth);
  return isFloat(type) ? limited(w, result, STORED.bound) : result;
}

/** The same, but a float has whatever range its arithmetic gave it. */
export function rawValue(w: Writer, type: Instruction, depth: number): Instruction {
  for (let tries = 0; depth > 0 && tries < 6; tries++) {
    const table =
      (w.random.chance(type.op === Op.TypeVector ? 0.6 : 0.85) && arithmeticOf(w, type)) || w.repertoire.moves;
    const result = w.program.choose(table)(w, type, depth - 1);
    if (result) return w.offer(result);
  }
  return leaf(w, type);
}

/** The second operand of an operation: often a constant, and sometimes part of the first. */
export function partner(w: Writer, first: Instruction, depth: number): Instruction {
  const { random } = w;
  const type = first.valueType;
  if (random.chance(0.35)) return constant(w, type);
  if (random.chance(0.25)) {
    const parts = first.args();
    return random.pick([first, ...parts.filter((part): boolean => part.type === type && w.pool.includes(part))]);
  }
  return rawValue(w, type, random.below(depth + 1));
}

/** A value from 0 up to `bound`, which is left out and is at most 128. */
export function below(w: Writer, type: Instruction, bound: number, depth: number): Instruction {
  if (w.random.chance(0.4)) return w.number(type, w.random.below(bound));
  return confine(w, value(w, type, depth), bound);
}

export function confine(w: Writer, any: Instruction, bound: number): Instruction {
  if ((bound & (bound - 1)) === 0) return w.with(Op.BitwiseAnd, any, bound - 1);
  return isSigned(any.valueType) || w.random.chance(0.2)
    ? w.with(Op.GlslUMin, any, bound - 1)
    : w.with(Op.UMod, any, bound);
}

/** A float that is the same on every device of the dialect, so that a branch, an integer or a step may depend on it. */
export function decisive(w: Writer, type: Instruction, depth: number): Instruction {
  const float = rawValue(w, type, depth);
  const isExact = w.program.dialect !== "portable" || rangeOf(w, float).fractionBits !== ROUNDED;
  return isExact ? float : w.offer(quarters(w, value(w, w.shapedLike(type, w.uint), 0), type));
}

function arithmeticOf({ repertoire }: Writer, type: Instruction): Productions | undefined {
  if (isInteger(type)) return repertoire.integers;
  if (isFloat(type)) return repertoire.floats;
  return isBoolean(type) ? repertoire.booleans : undefined;
}

function leaf(w: Writer, type: Instruction): Instruction {
  const { random } = w;
  if (random.chance(0.08)) return constant(w, type);
  const known =
    (random.chance(0.25) && random.pick(w.registers.filter((held: Instruction): boolean => held.type === type))) ||
    (random.chance(0.55) && w.recall((other: Instruction): boolean => other === type));
  return known || w.offer(w.repertoire.read(w, type));
}
