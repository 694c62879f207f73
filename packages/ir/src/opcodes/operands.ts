// What the specifications say of single operands, where the grammar says only that they are ids.
import { ImageOperands, MemoryAccess, Op } from "../grammar/generated/enums.js";
import { instructionInfo } from "../grammar/instructions.js";
import { Form } from "../grammar/operand-kinds.js";
import { OpClass } from "./classes.js";
import { isOp } from "./table.js";

/** What an operand names. */
export enum Role {
  Value,
  Type,
  Function,
  /** Anything, or something that has no class of its own, such as a string. */
  Any,
}

/** The roles of an opcode's first operands, if any is not a value. Those after them are values. */
export function rolesOf(op: Op): readonly Role[] | null {
  const { Value, Type, Function: Callee, Any } = Role;
  switch (op) {
    case Op.Function:
    case Op.UntypedVariableKHR:
    case Op.UntypedVariableLengthArrayINTEL:
    case Op.UntypedAccessChainKHR:
    case Op.UntypedInBoundsAccessChainKHR:
    case Op.UntypedPtrAccessChainKHR:
    case Op.UntypedInBoundsPtrAccessChainKHR:
    case Op.UntypedArrayLengthKHR:
    case Op.UntypedImageTexelPointerEXT:
    case Op.CooperativeMatrixLengthKHR:
    case Op.CooperativeMatrixLengthNV:
    case Op.AbortKHR:
    case Op.IsNodePayloadValidAMDX:
      return [Type];
    case Op.FunctionCall:
    case Op.GetKernelWorkGroupSize:
    case Op.GetKernelPreferredWorkGroupSizeMultiple:
    case Op.GetKernelMaxNumSubgroups:
    case Op.TaskSequenceCreateALTERA:
      return [Callee];
    case Op.GetKernelNDrangeSubGroupCount:
    case Op.GetKernelNDrangeMaxSubGroupSize:
    case Op.GetKernelLocalSizeForSubgroupCount:
    case Op.CooperativeMatrixReduceNV:
    case Op.CooperativeMatrixPerElementOpNV:
      return [Value, Callee];
    case Op.EnqueueKernel:
      return [Value, Value, Value, Value, Value, Value, Callee];
    // Its masks decide where the function that decodes elements stands.
    case Op.CooperativeMatrixLoadTensorNV:
      return [Value, Value, Value, Any, Any, Any, Any, Any, Any];
    // The specification gives the first a pointer, and compilers give it the type.
    case Op.SizeOf:
    case Op.AsmCallINTEL:
      return [Any];
    default:
      return null;
  }
}

/** Where an access chain's indices into its base's pointee begin, among its arguments. */
export function firstIndexOf(chain: Op): number {
  if (chain === Op.AccessChain || chain === Op.InBoundsAccessChain) return 1;
  return chain === Op.UntypedPtrAccessChainKHR || chain === Op.UntypedInBoundsPtrAccessChainKHR ? 3 : 2;
}

/** The bits of a `MemoryAccess` mask that make an access volatile, or one that other invocations take part in. */
export const SHARED_ACCESS: number =
  MemoryAccess.Volatile |
  MemoryAccess.MakePointerAvailable |
  MemoryAccess.MakePointerVisible |
  MemoryAccess.NonPrivatePointer;

/** The same, of an `ImageOperands` mask. */
export const SHARED_TEXEL: number =
  ImageOperands.VolatileTexel |
  ImageOperands.MakeTexelAvailable |
  ImageOperands.MakeTexelVisible |
  ImageOperands.NonPrivateTexel;

/** What an operand is, where it may be computed to be anything but some constants make the module invalid. */
export enum Restriction {
  None,
  /** An index of an access chain. */
  Index,
  Lane,
  ByteCount,
  Scope,
  Semantics,
  VertexCount,
  PrimitiveCount,
  Divisor,
  ShiftCount,
}

/** How the argument at `index` is restricted once it is a constant. */
export function restrictionOf(op: Op, index: number): Restriction {
  switch (op) {
    case Op.VectorExtractDynamic:
      return index === 1 ? Restriction.Lane : Restriction.None;
    case Op.VectorInsertDynamic:
      return index === 2 ? Restriction.Lane : Restriction.None;
    case Op.CopyMemorySized:
      return index === 2 ? Restriction.ByteCount : Restriction.None;
    case Op.SetMeshOutputsEXT:
      return index === 0 ? Restriction.VertexCount : Restriction.PrimitiveCount;
    case Op.UDiv:
    case Op.SDiv:
    case Op.UMod:
    case Op.SRem:
    case Op.SMod:
      return index === 1 ? Restriction.Divisor : Restriction.None;
    case Op.ShiftLeftLogical:
    case Op.ShiftRightLogical:
    case Op.ShiftRightArithmetic:
      return index === 1 ? Restriction.ShiftCount : Restriction.None;
    default:
      if (isOp(op, OpClass.Chain)) return index >= firstIndexOf(op) ? Restriction.Index : Restriction.None;
      return restrictionFromGrammar(op, index);
  }
}

function restrictionFromGrammar(op: Op, index: number): Restriction {
  const name = instructionInfo(op)?.operands.filter(({ kind }): boolean => kind.form === Form.Id)[index]?.kind.name;
  if (name === "IdScope") return Restriction.Scope;
  return name === "IdMemorySemantics" ? Restriction.Semantics : Restriction.None;
}
