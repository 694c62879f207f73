// Walks from a float to its operands, a few levels deep, and applies the transfer functions on the way back.
import { type Instruction, isConstant, laneCount, Op } from "@spirvana/ir";
import { classOf, FloatClass, withEitherSign } from "../language/float-classes.js";
import { laneBits, sortOf } from "../language/lanes.js";
import { Liberty } from "../language/liberty.js";
import { mirrorOf } from "../language/relations.js";
import { floatOf } from "../language/terms.js";
import type { Liberties } from "../liberties/liberties.js";
import { isFloatTest, refineFloat } from "./float-compare.js";
import { floatTransfers, isArithmetic, ofInteger, square, transferFloat } from "./float-transfer.js";
import { assume, type Guard } from "./guards.js";
import { isOpaque, MOST_MERGED } from "./limits.js";

export function classesOf(value: Instruction, guards: Guard | null, depth: number, liberties: Liberties): number {
  if (isConstant(value)) return constantClasses(value);
  if (depth === 0 || value.op === Op.Undef) return FloatClass.All;
  let classes = isOpaque(value) ? FloatClass.All : compute(value, guards, depth - 1, liberties);
  for (let guard = guards; guard !== null; guard = guard.outer) {
    if (isFloatTest(guard.condition.op)) classes &= allowedBy(guard, value, liberties);
  }
  // Guards that contradict each other describe dead code.
  if (classes === 0 || classes === FloatClass.All) return FloatClass.All;
  return classes & FloatClass.Zero && liberties.granted(value) & Liberty.NSZ ? classes | FloatClass.Zero : classes;
}

/** The classes that a test of a value, or of its size, leaves it. */
function allowedBy({ condition, outcome }: Guard, value: Instruction, liberties: Liberties): number {
  for (let side = 0; side < condition.argCount; side++) {
    const tested = condition.arg(side);
    const isSize = (tested.op === Op.GlslFAbs || tested.op === Op.ClFabs) && tested.arg0 === value;
    if (isSize ? isOpaque(tested) : tested !== value) continue;
    const op = side === 0 ? condition.op : (mirrorOf(condition.op) as Op);
    const other = classesOf(condition.arg(condition.argCount - 1 - side), null, 1, liberties);
    const allowed = refineFloat(op, outcome, FloatClass.All, other);
    return isSize ? withEitherSign(allowed) : allowed;
  }
  return FloatClass.All;
}

function compute(value: Instruction, guards: Guard | null, depth: number, liberties: Liberties): number {
  const { op } = value;
  switch (op) {
    case Op.Select:
      return (
        classesOf(value.arg1, assume(value.arg0, true, guards), depth, liberties) |
        classesOf(value.arg(2), assume(value.arg0, false, guards), depth, liberties)
      );
    case Op.Phi:
    case Op.CompositeConstruct: {
      if (value.argCount > MOST_MERGED) return FloatClass.All;
      let classes = 0;
      for (let i = 0; i < value.argCount && classes !== FloatClass.All; i++) {
        classes |= classesOf(value.arg(i), null, Math.min(depth, 1), liberties);
      }
      return classes;
    }
    case Op.CompositeExtract:
      if (value.arg0.valueType.op !== Op.TypeVector) return FloatClass.All;
      return classesOf(value.arg0, null, depth, liberties);
    case Op.ConvertUToF:
    case Op.ConvertSToF:
      return ofInteger(op === Op.ConvertSToF, sortOf(value.valueType).width);
    case Op.GlslFClamp:
    case Op.GlslNClamp: {
      const operand = (index: number): number => classesOf(value.arg(index), guards, depth, liberties);
      const raised = transferFloat(op === Op.GlslFClamp ? Op.GlslFMax : Op.GlslNMax, operand(0), operand(1));
      return transferFloat(op === Op.GlslFClamp ? Op.GlslFMin : Op.GlslNMin, raised, operand(2));
    }
    default: {
      if (!floatTransfers().has(op)) return FloatClass.All;
      const first = classesOf(value.arg0, guards, depth, liberties);
      if (value.argCount === 1) return transferFloat(op, first, FloatClass.PosZero);
      if (op === Op.FMul && value.arg0 === value.arg1 && value.arg0.op !== Op.Undef) return square(first);
      if (first === FloatClass.All && isArithmetic(op)) return first;
      return transferFloat(op, first, classesOf(value.arg1, guards, depth, liberties));
    }
  }
}

function constantClasses(constant: Instruction): number {
  if (constant.valueType.op === Op.TypeMatrix) return FloatClass.All;
  const f = floatOf(sortOf(constant.valueType));
  let classes = 0;
  for (let lane = laneCount(constant.valueType) - 1; lane >= 0; lane--) {
    const bits = laneBits(constant, lane);
    classes |= bits === undefined ? FloatClass.All : classOf(f, bits);
  }
  return classes;
}
