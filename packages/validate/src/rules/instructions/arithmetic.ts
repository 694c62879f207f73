import {
  Capability,
  FPEncoding,
  type Instruction,
  isPointerType,
  Op,
  pointeeOf,
  StorageClass,
  storageOf,
  widthOf,
} from "@spirvana/ir";
import { Holds } from "../../model/contents.js";
import { span } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type On, signature, type Validation } from "../../model/validation.js";

const SPECIFIC: readonly StorageClass[] = [StorageClass.Workgroup, StorageClass.CrossWorkgroup, StorageClass.Function];

const encoded = (name: string, ...encodings: FPEncoding[]): is.Shape =>
  is.shape(name, ({ op, literals }): boolean => op === Op.TypeFloat && encodings.includes(literals[1] as FPEncoding));

/** What arithmetic and conversions need beyond `verify`'s signatures: widths, encodings and capabilities. */
export function defineArithmetic(on: On): void {
  const { anything, lanes, f16, f32, i32 } = is;
  const ieeeOnly = [
    ...[Op.FNegate, Op.FAdd, Op.FSub, Op.FMul, Op.FDiv, Op.FRem, Op.FMod, ...span(Op.IsNan, Op.Unordered)],
    ...span(Op.FOrdEqual, Op.FUnordGreaterThanEqual),
    ...span(Op.GroupNonUniformAllEqual, Op.GroupNonUniformQuadSwap),
    ...span(Op.GlslRound, Op.GlslNClamp),
  ];
  on(ieeeOnly, checkIeee);
  on([Op.QuantizeToF16], signature(lanes(f32), []));
  on([...span(Op.GlslRadians, Op.GlslLog2)], (inst, v): void => {
    if (widthOf(inst.valueType) === 64) v.expect(inst, inst, lanes(is.either(f16, f32)));
  });
  on([Op.GlslFindSMsb, Op.GlslFindUMsb], signature(lanes(i32), []));
  on([Op.GlslFrexpStruct], (inst, v): void => {
    if (!v.module.extensions.has("SPV_AMD_gpu_shader_int16")) v.expectType(inst, inst.valueType.arg1, lanes(i32));
  });
  on([...span(Op.BitFieldInsert, Op.BitCount)], (inst, v): void => {
    if (v.isVulkan && !v.options.allowVulkan32BitBitwise)
      v.expect(inst, inst.arg0, lanes(i32), "RuntimeSpirv-None-10824");
  });
  on([Op.ExpectKHR], signature(lanes(is.either(is.int, is.bool)), []));
  on([Op.Dot], (inst, v): void => {
    if (v.holds(inst.type) & Holds.BFloat16) v.need(inst, "bfloat16", Capability.BFloat16DotProductKHR);
  });
  on(span(Op.SDot, Op.SUDotAccSat), checkIntegerDot);
  const bf16 = encoded("bfloat16", FPEncoding.BFloat16KHR);
  const f8 = encoded("8-bit float", FPEncoding.Float8E4M3EXT, FPEncoding.Float8E5M2EXT);
  const [pair, four] = [is.vector(is.either(f16, bf16), 2), is.vector(f8, 4)];
  on([Op.FDot2MixAcc32VALVE], signature(f32, [pair, pair], checkMixedDot));
  on([Op.FDot2MixAcc16VALVE], signature(is.either(f16, bf16), [pair, pair], checkMixedDot));
  on([Op.FDot4MixAcc32VALVE], signature(f32, [four, four], checkMixedDot));

  on([Op.ConvertPtrToU], (inst, v): void => checkAddress(inst, inst.arg0, inst, v));
  on([Op.ConvertUToPtr], (inst, v): void => checkAddress(inst, inst, inst.arg0, v));
  on([Op.Bitcast], checkBitcast);
  const [generic, specific] = [is.pointer(anything, StorageClass.Generic), is.pointer(anything, ...SPECIFIC)];
  on([Op.PtrCastToGeneric], signature(generic, [specific], checkCast));
  on([Op.GenericCastToPtr, Op.GenericCastToPtrExplicit], signature(specific, [generic], checkCast));
  const address = is.either(is.unsigned(is.integer(64)), is.vector(is.u32, 2));
  on([Op.ConvertUToAccelerationStructureKHR], signature(is.declaredBy(Op.TypeAccelerationStructureKHR), [address]));
}

/** The small float encodings are for storage, conversion and matrices, and have no arithmetic of their own. */
function checkIeee(inst: Instruction, v: Validation): void {
  const operand = inst.op >= Op.GroupNonUniformElect && inst.op <= Op.GroupNonUniformQuadSwap ? inst.arg1 : inst.arg0;
  const scalar = operand.type === null ? operand : is.componentOf(operand.type);
  if (scalar.op === Op.TypeFloat && scalar.literals.length > 1) v.report(inst, "float-encoding", { type: scalar });
}

function checkIntegerDot(inst: Instruction, v: Validation): void {
  const type = inst.arg0.valueType;
  const unsigned = is.lanes(is.unsigned(is.int));
  const isUnsigned = inst.op === Op.UDot || inst.op === Op.UDotAccSat;
  if (isUnsigned) v.expect(inst, inst, unsigned);
  if (!is.isVector(type)) {
    v.expect(inst, inst.arg0, is.i32);
    v.need(inst, "packed operands", Capability.DotProductInput4x8BitPacked);
    if (inst.literals.length === 0) v.report(inst, "missing-operand", { operand: "Packed Vector Format" });
    return;
  }
  if (isUnsigned) v.expect(inst, inst.arg0, unsigned);
  if (inst.op !== Op.SDot && inst.op !== Op.SDotAccSat) v.expect(inst, inst.arg1, unsigned);
  const isBytes = is.lanesOf(type) === 4 && widthOf(type.arg0) === 8;
  v.need(inst, "these vectors", Capability.DotProductInputAll, ...(isBytes ? [Capability.DotProductInput4x8Bit] : []));
  if (widthOf(inst.valueType) < widthOf(type.arg0)) v.report(inst, "narrow-result", { operand: inst.arg0 });
}

function checkMixedDot(inst: Instruction, v: Validation): void {
  const lane = inst.arg0.valueType.arg0;
  v.expectSame(inst, "its accumulator", inst.arg(2).type, inst.type);
  if (inst.op === Op.FDot4MixAcc32VALVE) return;
  v.expectSame(inst, "its second vector", inst.arg1.type, inst.arg0.type);
  const isNarrow = inst.op === Op.FDot2MixAcc16VALVE;
  if (isNarrow) v.expectSame(inst, "its result", inst.type, lane);
  const ofHalves = isNarrow ? Capability.DotProductFloat16AccFloat16VALVE : Capability.DotProductFloat16AccFloat32VALVE;
  v.need(inst, "these vectors", v.holds(lane) & Holds.BFloat16 ? Capability.DotProductBFloat16AccVALVE : ofHalves);
}

function checkAddress(inst: Instruction, pointer: Instruction, integer: Instruction, v: Validation): void {
  const pointers = is.pointer(is.anything);
  v.expect(inst, pointer, v.has(Capability.MaskedGatherScatterINTEL) ? is.lanes(pointers) : pointers);
  v.expectCount(inst, "its result's lanes", is.lanesOf(inst.valueType), is.lanesOf(inst.arg0.valueType));
  if (v.isVulkan) v.expect(inst, integer, is.integer(64), "PhysicalStorageBuffer64-04710");
}

function checkBitcast(inst: Instruction, v: Validation): void {
  const other = isPointerType(inst.valueType) ? inst.arg0 : isPointerType(inst.arg0.valueType) ? inst : null;
  if (other === null || !is.isVector(other.valueType)) return;
  v.expect(inst, other, is.vector(is.i32));
}

function checkCast(inst: Instruction, v: Validation): void {
  v.expectSame(inst, "what its result points at", pointeeOf(inst.valueType), pointeeOf(inst.arg0.valueType));
  if (inst.op === Op.GenericCastToPtrExplicit && inst.literal(0) !== storageOf(inst)) {
    v.expect(inst, inst, is.pointer(is.anything, inst.literal(0)));
  }
}
