import { type Instruction, laneCount, Op } from "@spirvana/ir";
import { input } from "./memory.js";
import { below, decisive, partner, value } from "./values.js";
import type { Production, Productions, Writer } from "./writer.js";

/** A scalar condition. */
export function condition(w: Writer): Instruction {
  const bool = w.module.types.bool();
  return w.random.chance(0.3) ? w.offer(input(w, bool)) : value(w, bool, w.random.pick([0, 1, 1, 1, 2, 2, 3]));
}

/** One that all invocations agree on. */
export function uniformCondition(w: Writer): Instruction {
  const indices = [0, 0, w.random.below(4)].map((index: number): Instruction => w.number(w.uint, index));
  return w.compare(Op.ULessThan, w.load(w.chain(w.program.table, w.uint, indices)), w.number(w.uint, 3));
}

/** The comparisons are numbered in one run for integers and in another for floats. */
function opBetween(w: Writer, first: Op, last: Op): Op {
  return w.random.between(first, last);
}

const integerComparison: Production = (w, type, depth) => {
  const first = value(w, w.shapedLike(type, w.random.pick(w.program.integers)), depth);
  const operands = w.random.shuffled([first, partner(w, first, depth)]);
  return w.emit(opBetween(w, Op.IEqual, Op.SLessThanEqual), type, operands);
};

/** Wide random values are seldom equal, so this is what sends a branch both ways. */
const closeComparison: Production = (w, type, depth) => {
  const compared = w.shapedLike(type, w.random.pick(w.program.integers));
  const left = w.with(Op.BitwiseAnd, value(w, compared, depth), w.random.pick([1, 3, 3, 7]));
  return w.compare(opBetween(w, Op.IEqual, Op.SLessThanEqual), left, below(w, compared, 4, 0));
};

const floatTest: Production = (w, type, depth) => {
  const scalar = w.random.pick(w.program.floats);
  if (!scalar) return undefined;
  const left = decisive(w, w.shapedLike(type, scalar), depth);
  if (w.random.chance(0.15)) return w.emit(w.random.pick([Op.IsNan, Op.IsInf]), type, [left]);
  const right = w.program.dialect === "portable" ? decisive(w, left.valueType, 0) : partner(w, left, depth);
  return w.emit(opBetween(w, Op.FOrdEqual, Op.FUnordGreaterThanEqual), type, w.random.shuffled([left, right]));
};

const logic: Production = (w, type, depth) => {
  const first = value(w, type, depth);
  return w.op(opBetween(w, Op.LogicalEqual, Op.LogicalAnd), first, partner(w, first, depth));
};

const anyOrAll: Production = (w, type, depth) => {
  if (laneCount(type) !== 1) return undefined;
  const lanes = value(w, w.module.types.vector(type, w.random.between(2, 4)), depth);
  return w.emit(w.random.pick([Op.Any, Op.All]), type, [lanes]);
};

export const BOOLEANS: Productions = [
  [6, integerComparison],
  [5, closeComparison],
  [3, floatTest],
  [3, logic],
  [1.5, (w, type, depth) => w.op(Op.LogicalNot, value(w, type, depth))],
  [0.5, anyOrAll],
];
