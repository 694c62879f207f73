import { type Instruction, Op } from "@spirvana/ir";
import { isBoolean, isFloat, isInteger } from "../builder.js";
import { BOOLEANS } from "./booleans.js";
import { MOVES } from "./composites.js";
import { constant, STORED } from "./constants.js";
import { FLOATS, limited } from "./floats.js";
import { INTEGERS } from "./integers.js";
import { input, loadOf } from "./memory.js";
import type { Productions, Writer } from "./writer.js";

/** Writes an expression of at most `depth` levels, whose value is fit to be stored. */
export function value(w: Writer, type: Instruction, depth: number): Instruction {
  const result = rawValue(w, type, depth);
  return isFloat(type) ? limited(w, result, STORED.bound) : result;
}

/** The same, but a float has whatever range its arithmetic gave it. */
export function rawValue(w: Writer, type: Instruction, depth: number): Instruction {
  for (let tries = 0; depth > 0 && tries < 6; tries++) {
    const table = (w.random.chance(type.op === Op.TypeVector ? 0.6 : 0.85) && arithmeticOf(type)) || MOVES;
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

function arithmeticOf(type: Instruction): Productions | undefined {
  if (isInteger(type)) return INTEGERS;
  if (isFloat(type)) return FLOATS;
  return isBoolean(type) ? BOOLEANS : undefined;
}

function leaf(w: Writer, type: Instruction): Instruction {
  const { random } = w;
  if (random.chance(0.08)) return constant(w, type);
  const known =
    (random.chance(0.25) && random.pick(w.registers.filter((held: Instruction): boolean => held.type === type))) ||
    (random.chance(0.55) && w.recall((other: Instruction): boolean => other === type));
  return known || w.offer((random.chance(0.75) && loadOf(w, type)) || input(w, type));
}
