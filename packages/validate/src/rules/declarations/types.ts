import {
  Capability,
  Decoration,
  FPEncoding,
  hasDecoration,
  type Instruction,
  isOp,
  isPointerType,
  Op,
  OpClass,
  opName,
  partCount,
  StorageClass,
  widthOf,
} from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { Holds } from "../../model/contents.js";
import { isBlock, memberDecorations, span, storageName } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type On, signature, type Validation } from "../../model/validation.js";

const STORAGE_8: readonly Capability[] = [
  Capability.StorageBuffer8BitAccess,
  Capability.StoragePushConstant8,
  Capability.WorkgroupMemoryExplicitLayout8BitAccessKHR,
];
const STORAGE_16: readonly Capability[] = [
  Capability.StorageBuffer16BitAccess,
  Capability.StoragePushConstant16,
  Capability.StorageInputOutput16,
  Capability.WorkgroupMemoryExplicitLayout16BitAccessKHR,
];

/** By width: what enables a number type, and the old extensions that do so without a capability. */
type Widths = Readonly<Record<number, readonly [capabilities: readonly Capability[], ...extensions: string[]]>>;
const INTEGERS: Widths = {
  8: [[Capability.Int8, ...STORAGE_8]],
  16: [[Capability.Int16, ...STORAGE_16], "SPV_AMD_gpu_shader_int16"],
  64: [[Capability.Int64]],
};
const FLOATS: Widths = {
  16: [
    [Capability.Float16, Capability.Float16Buffer, ...STORAGE_16],
    "SPV_AMD_gpu_shader_half_float",
    "SPV_AMD_gpu_shader_half_float_fetch",
  ],
  64: [[Capability.Float64]],
};

/** The storage classes that an untyped pointer may have in Vulkan, besides those that a capability adds. */
const UNTYPED_STORAGE: readonly StorageClass[] = [
  StorageClass.StorageBuffer,
  StorageClass.Uniform,
  StorageClass.PushConstant,
  StorageClass.PhysicalStorageBuffer,
];

/** Type declarations and constants. */
export function defineTypes(on: On): void {
  on([Op.TypeInt, Op.TypeFloat], checkNumber);
  on([Op.TypeVector], checkVector);
  on([Op.TypeArray, Op.TypeRuntimeArray], checkArray);
  on([Op.TypeStruct], checkStruct);
  on([Op.TypeForwardPointer], checkForwardPointer);
  on([Op.TypeUntypedPointerKHR], checkUntypedPointer);
  on([Op.TypeBufferEXT], (type, v): void => {
    const storage = type.literal(0);
    if (storage === StorageClass.Uniform || storage === StorageClass.StorageBuffer) return;
    v.report(type, "buffer-type-storage", { storage: storageName(storage) });
  });
  on([Op.ConstantNull], checkNull);
  on([Op.SpecConstantOp], checkOperation);
  on([Op.ConstantDataKHR, Op.SpecConstantDataKHR], signature(is.array(is.int), [], checkData));
  on([Op.ConstantSizeOfEXT], (inst, v): void => {
    v.expect(inst, inst, is.i32or64);
    v.expectType(
      inst,
      inst.arg0,
      is.shape("descriptor", (type): boolean => v.holds(type) === Holds.Descriptor),
    );
  });
}

function checkNumber(type: Instruction, v: Validation): void {
  const isInt = type.op === Op.TypeInt;
  const width = type.literal(0);
  if (!isInt && type.literals.length > 1) {
    v.expectCount(type, "the width of its encoding", width, type.literal(1) === FPEncoding.BFloat16KHR ? 16 : 8);
    return;
  }
  const [capabilities, ...extensions] = (isInt ? INTEGERS : FLOATS)[width] ?? [];
  if (capabilities !== undefined && !extensions.some((name): boolean => v.module.extensions.has(name))) {
    v.need(type, `${width}-bit ${isInt ? "integers" : "floats"}`, ...capabilities);
  }
  if (isInt && type.literal(1) !== 0 && v.has(Capability.Kernel)) v.report(type, "kernel-signedness");
}

function checkVector(type: Instruction, v: Validation): void {
  if (type.literal(0) > 4) {
    v.need(type, "over four lanes", Capability.Vector16, Capability.LongVectorEXT, Capability.VectorAnyINTEL);
  }
  if (isPointerType(type.arg0)) v.need(type, "lanes that are pointers", Capability.MaskedGatherScatterINTEL);
}

function checkArray(type: Instruction, v: Validation): void {
  if (v.isVulkan && type.arg0.op === Op.TypeRuntimeArray) v.report(type, "runtime-array-place", { array: type.arg0 });
  if (v.isShader && isBlock(type.arg0) && hasDecoration(type, Decoration.ArrayStride)) {
    v.report(type, "block-array-stride");
  }
}

function checkStruct(struct: Instruction, v: Validation): void {
  let inside = 0;
  for (let i = 0; i < struct.argCount; i++) {
    const member = struct.arg(i);
    inside |= v.holds(member);
    if (member.op !== Op.TypeRuntimeArray || !v.isVulkan) continue;
    if (i !== struct.argCount - 1 || !isBlock(struct)) v.report(struct, "runtime-array-place", { array: member });
  }
  if (inside & Holds.Block && isBlock(struct)) v.report(struct, "nested-block");
  if (inside & Holds.BuiltInMember) v.report(struct, "nested-built-ins");
  else if (v.holds(struct) & Holds.BuiltInMember) {
    const member = memberDecorations(struct, Decoration.BuiltIn).indexOf(undefined);
    if (member >= 0) v.report(struct, "mixed-built-ins", { member });
  }
  if (!v.isVulkan || v.options.beforeHlslLegalization) return;
  const holdsHandles = v.has(Capability.DescriptorHeapEXT) || v.has(Capability.BindlessTextureNV);
  if (inside & (holdsHandles ? Holds.Opaque : Holds.Opaque | Holds.Descriptor)) v.report(struct, "opaque-member");
}

function checkForwardPointer(inst: Instruction, v: Validation): void {
  const pointer = inst.arg0;
  const storage = inst.literal(0);
  const expected = v.isVulkan ? StorageClass.PhysicalStorageBuffer : pointer.literal(0);
  if (storage !== expected || storage !== pointer.literal(0)) {
    v.report(inst, "forward-pointer-storage", { pointer, expected: storageName(expected) });
  }
  if (pointer.op === Op.TypePointer) v.expectType(inst, pointer.arg0, is.declaredBy(Op.TypeStruct));
}

function checkUntypedPointer(type: Instruction, v: Validation): void {
  const storage = type.literal(0);
  if (!v.isVulkan || UNTYPED_STORAGE.includes(storage)) return;
  const what = `an untyped pointer to ${storageName(storage)}`;
  if (storage === StorageClass.Workgroup) v.need(type, what, Capability.WorkgroupMemoryExplicitLayoutKHR);
  else if (storage === StorageClass.UniformConstant || storage === StorageClass.Image) {
    v.need(type, what, Capability.DescriptorHeapEXT);
  } else v.report(type, "untyped-pointer-storage", { storage: storageName(storage) });
}

function checkNull(inst: Instruction, v: Validation): void {
  const type = inst.valueType;
  const isShapedTensor = innermostElement(type).op === Op.TypeTensorARM && innermostElement(type).argCount === 3;
  const hasNoNull = v.holds(type) & (Holds.Descriptor | Holds.RuntimeArray | Holds.PhysicalPointer);
  if ((hasNoNull && !isShapedTensor) || type.op === Op.TypeOpaque) v.report(inst, "null-constant", { type });
}

const KERNEL_OPERATIONS: readonly Op[] = [
  ...span(Op.ConvertFToU, Op.ConvertUToF),
  ...[Op.FNegate, Op.FAdd, Op.FSub, Op.FMul, Op.FDiv, Op.FRem, Op.FMod, Op.Bitcast, Op.ConvertPtrToU, Op.ConvertUToPtr],
];

function checkOperation(inst: Instruction, v: Validation): void {
  const op = inst.literal(0);
  if (KERNEL_OPERATIONS.includes(op) || isOp(op, OpClass.Chain)) v.need(inst, opName(op), Capability.Kernel);
}

function checkData(inst: Instruction, v: Validation): void {
  const type = inst.valueType;
  const length = partCount(type);
  if (length !== undefined) {
    v.expectCount(inst, "its words of data", inst.literals.length, Math.ceil((length * widthOf(type.arg0)) / 32));
  }
}

/** Only aggregates and pointers may be declared twice. `verify` sees to numbers, vectors and matrices. */
export function checkRepeatedTypes(v: Validation): void {
  if (v.module.extensions.has("SPV_VALIDATOR_ignore_type_decl_unique")) return;
  const seen = new Map<string, Instruction>();
  for (const type of v.module.globals) {
    if (type.type !== null || !UNIQUE_TYPES.has(type.op)) continue;
    let key = `${type.op} ${type.literals}`;
    for (let i = 0; i < type.argCount; i++) key += ` ${type.arg(i).id}`;
    const first = seen.get(key);
    if (first === undefined) seen.set(key, type);
    // Reading merges equal constants, so types that name one may have differed.
    else if (!type.someArg((arg): boolean => arg.type !== null)) v.report(type, "repeated-type", { first });
  }
}

const UNIQUE_TYPES: ReadonlySet<Op> = new Set([
  ...span(Op.TypeImage, Op.TypeSampledImage),
  ...span(Op.TypeFunction, Op.TypePipe),
  ...[Op.TypePipeStorage, Op.TypeNamedBarrier, Op.TypeAccelerationStructureKHR, Op.TypeRayQueryKHR, Op.TypeTensorARM],
]);
