// What the integer types of a new instruction must be.
//
// SPIR-V lets the opcode decide signedness, whatever the types say. naga, the road to WebGPU, follows that only for sums,
// products, bitwise logic, comparisons and shift counts. Elsewhere it goes by the types, and so rejects a mixture or
// computes something else. In a shader, rules therefore give every other instruction the types that GLSL would.
import { Op } from "@spirvana/ir";

/** Whether the operand at `index` must have exactly the result's lane type. */
export function sharesType(op: Op, index: number): boolean {
  switch (op) {
    case Op.Select:
      return index > 0;
    case Op.BitFieldInsert:
      return index < 2;
    case Op.BitFieldUExtract:
    case Op.BitFieldSExtract:
    case Op.BitReverse:
    case Op.ShiftLeftLogical:
    case Op.ShiftRightLogical:
    case Op.ShiftRightArithmetic:
      return index === 0;
    case Op.CompositeConstruct:
    case Op.CompositeExtract:
    case Op.UDiv:
    case Op.UMod:
    case Op.SMod:
    case Op.GlslSAbs:
    case Op.GlslUMin:
    case Op.GlslUMax:
    case Op.GlslUClamp:
    case Op.GlslSMin:
    case Op.GlslSMax:
    case Op.GlslSClamp:
      return true;
    default:
      return false;
  }
}

/** Whether the result must be signed or must be unsigned, if either. */
export function signOfResult(op: Op): boolean | undefined {
  switch (op) {
    case Op.UDiv:
    case Op.UMod:
    case Op.UConvert:
    case Op.ConvertFToU:
    case Op.ShiftRightLogical:
    case Op.BitFieldUExtract:
    case Op.GlslUMin:
    case Op.GlslUMax:
    case Op.GlslUClamp:
      return false;
    case Op.SNegate:
    case Op.SDiv:
    case Op.SRem:
    case Op.SMod:
    case Op.ConvertFToS:
    case Op.ShiftRightArithmetic:
    case Op.BitFieldSExtract:
    case Op.GlslSAbs:
    case Op.GlslSMin:
    case Op.GlslSMax:
    case Op.GlslSClamp:
      return true;
    default:
      return undefined;
  }
}

/** The same for the operand of a conversion. */
export function signOfSource(op: Op): boolean | undefined {
  if (op === Op.UConvert || op === Op.ConvertUToF) return false;
  return op === Op.SConvert || op === Op.ConvertSToF ? true : undefined;
}
