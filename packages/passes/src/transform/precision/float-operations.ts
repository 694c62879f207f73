import { Effect, effectsOfOp, type Instruction, isOp, Op, OpClass, scalarOf } from "@spirvana/ir";
import { instructionInfo, setBaseOfOp } from "@spirvana/ir/internal";

/** Whether this is the 32-bit float type, or a vector or matrix of it. */
export function isSingle(type: Instruction | null): boolean {
  const scalar = type && scalarOf(type.op === Op.TypeMatrix ? type.arg0 : type);
  return scalar?.op === Op.TypeFloat && scalar.literal(0) === 32;
}

/** Whether an instruction only picks or rearranges its operands. */
export function isMovement({ op }: Instruction): boolean {
  return op === Op.Phi || op === Op.Select || op === Op.Transpose || (isOp(op, OpClass.Move) && op !== Op.CopyLogical);
}

/** Whether an instruction works on 32-bit floats, and does the same on floats of any width. */
export function isSingleArithmetic(inst: Instruction): boolean {
  const { op } = inst;
  if (isOp(op, OpClass.FloatComparison)) return isSingle(inst.arg0.type);
  if (!isSingle(inst.type)) return false;
  if (isMovement(inst)) return true;
  if (op === Op.ConvertSToF || op === Op.ConvertUToF || op === Op.FConvert) return true;
  if (effectsOfOp(op) !== Effect.None) return false;
  const isPacking = op >= Op.GlslPackSnorm4x8 && op <= Op.GlslUnpackDouble2x32;
  if (setBaseOfOp(op) === setBaseOfOp(Op.GlslRound)) return !isPacking;
  return op <= Op.Dot && instructionInfo(op)?.category === "Arithmetic";
}
