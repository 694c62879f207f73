import {
  BuiltIn,
  Capability,
  constantIndex,
  Decoration,
  hasDecoration,
  type Instruction,
  isSigned,
  isVariable,
  MemoryAccess,
  Op,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { Holds, largestScalar } from "../../model/contents.js";
import { builtInOf, elementHeldBy, heldBy, isPowerOfTwo, storageName } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { Stage } from "../../model/stages.js";
import { type On, signature, type Validation } from "../../model/validation.js";
import { checkMemoryScope } from "./scopes.js";
import { narrowCapability } from "./variables.js";

/** The storage classes that other invocations see. */
const SHARED: readonly StorageClass[] = [
  ...[
    StorageClass.Uniform,
    StorageClass.Workgroup,
    StorageClass.CrossWorkgroup,
    StorageClass.Generic,
    StorageClass.Image,
    StorageClass.StorageBuffer,
    StorageClass.PhysicalStorageBuffer,
  ],
  StorageClass.TaskPayloadWorkgroupEXT,
];

/** Loads, stores and copies. */
export function defineMemory(on: On): void {
  on([Op.Load], checkLoad);
  on([Op.Store], checkStore);
  on([Op.CopyMemory, Op.CopyMemorySized], checkCopy);
  on([Op.CopyMemorySized], checkCopySize);
  on([Op.CooperativeMatrixLoadKHR, Op.CooperativeMatrixLoadNV], (inst, v): void => checkMatrixAccess(inst, "read", v));
  on([Op.CooperativeMatrixStoreKHR, Op.CooperativeMatrixStoreNV], (inst, v): void =>
    checkMatrixAccess(inst, "written", v),
  );
  on([Op.CooperativeVectorLoadNV], (inst, v): void => checkVectorAccess(inst, "read", v));
  on([Op.CooperativeVectorStoreNV], (inst, v): void => checkVectorAccess(inst, "written", v));
  on([Op.LifetimeStart, Op.LifetimeStop], signature(is.anything, [is.pointer(is.anything, StorageClass.Function)]));
}

/** Walks one set of memory operands, whose mask is the literal at `at` and whose first scope is the argument `scope`. */
function checkOperands(
  inst: Instruction,
  [at, scope]: readonly [number, number],
  { read, written }: { read?: Instruction; written?: Instruction },
  type: Instruction | null,
  v: Validation,
): [number, number] {
  const mask = inst.literals[at] ?? 0;
  const alignment = mask & MemoryAccess.Aligned ? inst.literal(at + 1) : undefined;
  if (alignment !== undefined && !isPowerOfTwo(alignment)) v.report(inst, "alignment-power", { alignment });
  let next = scope;
  for (const [bit, operand, pointer] of [
    [MemoryAccess.MakePointerAvailable, "MakePointerAvailable", written],
    [MemoryAccess.MakePointerVisible, "MakePointerVisible", read],
  ] as const) {
    if (!(mask & bit)) continue;
    if (pointer === undefined) v.report(inst, "misplaced-operand", { operand });
    if (!(mask & MemoryAccess.NonPrivatePointer))
      v.report(inst, "lone-operand", { operand, needed: "NonPrivatePointer" });
    checkMemoryScope(inst, inst.arg(next++), v);
  }
  for (const pointer of [read, written]) {
    if (pointer === undefined) continue;
    const storage = storageOf(pointer);
    if (mask & MemoryAccess.NonPrivatePointer && !SHARED.includes(storage)) {
      v.report(inst, "non-private-storage", { storage: storageName(storage) });
    }
    if (storage !== StorageClass.PhysicalStorageBuffer) continue;
    const needed = largestScalar(v.holds(type));
    if (alignment === undefined) v.report(inst, "missing-alignment", { pointer });
    else if (alignment < needed) v.report(inst, "small-alignment", { alignment, needed });
  }
  return [at + (alignment === undefined ? 1 : 2), next];
}

function checkLoad(inst: Instruction, v: Validation): void {
  const pointer = inst.arg0;
  const type = inst.valueType;
  const storage = storageOf(pointer);
  if (inst.literals.length !== 0 || storage === StorageClass.PhysicalStorageBuffer)
    checkOperands(inst, [0, 1], { read: pointer }, type, v);
  if (storage === StorageClass.Output && v.isVulkan && v.stagesOf(inst) & Stage.Mesh)
    v.report(inst, "mesh-output-read", { pointer });
  if (type.op < Op.TypeImage) return;
  const holds = v.holds(type);
  if (holds & Holds.RuntimeArray && !v.options.beforeHlslLegalization) v.report(inst, "runtime-array-load");
  if (holds & Holds.Descriptor && v.isVulkan && v.has(Capability.DescriptorHeapEXT)) checkHeap(inst, v);
}

/** A descriptor must come from the heap for its kind. */
function checkHeap(inst: Instruction, v: Validation): void {
  const found = builtInOf(rootOf(inst.arg0));
  const isSampler = inst.valueType.op === Op.TypeSampler;
  if (found !== (isSampler ? BuiltIn.ResourceHeapEXT : BuiltIn.SamplerHeapEXT)) return;
  v.report(inst, "wrong-heap", { expected: isSampler ? "SamplerHeapEXT" : "ResourceHeapEXT" });
}

function checkStore(inst: Instruction, v: Validation): void {
  const pointer = inst.arg0;
  const type = inst.arg1.valueType;
  const storage = storageOf(pointer);
  if (inst.literals.length !== 0 || storage === StorageClass.PhysicalStorageBuffer)
    checkOperands(inst, [0, 2], { written: pointer }, type, v);
  if (storage === StorageClass.HitAttributeKHR)
    v.onlyIn(inst, Stage.Intersection, "a store to a hit attribute", "HitAttributeKHR-04703");
  if (storage === StorageClass.ShaderRecordBufferKHR)
    v.report(inst, "read-only", { pointer, what: "a shader record", vuid: "" });
  if (!v.isVulkan) return;
  if (storage === StorageClass.Uniform && isInUniformBlock(pointer)) {
    v.report(inst, "read-only", { pointer, what: "a uniform block", vuid: "Uniform-06925" });
  }
  if (type.op < Op.TypeImage || v.options.beforeHlslLegalization || v.has(Capability.BindlessTextureNV)) return;
  if (v.holds(type) & Holds.Descriptor)
    v.report(inst, "read-only", { pointer, what: "a descriptor", vuid: "OpTypeImage-06924" });
}

export function isInUniformBlock(pointer: Instruction): boolean {
  const root = rootOf(pointer);
  const block = isVariable(root) && storageOf(root) === StorageClass.Uniform ? elementHeldBy(root) : null;
  return block !== null && hasDecoration(block, Decoration.Block);
}

function checkMatrixAccess(inst: Instruction, way: "read" | "written", v: Validation): void {
  if (inst.literals.length !== 0) checkOperands(inst, [0, way === "read" ? 3 : 4], { [way]: inst.arg0 }, null, v);
}

function checkVectorAccess(inst: Instruction, way: "read" | "written", v: Validation): void {
  if (inst.literals.length !== 0) checkOperands(inst, [0, way === "read" ? 2 : 3], { [way]: inst.arg0 }, null, v);
}

function checkCopy(inst: Instruction, v: Validation): void {
  const [written, read] = [inst.arg0, inst.arg1];
  const type = inst.op === Op.CopyMemory ? (heldBy(written) ?? heldBy(read)) : null;
  const first = [0, inst.op === Op.CopyMemory ? 2 : 3] as const;
  const hasTwo = inst.literals.length > ((inst.literals[0] ?? 0) & MemoryAccess.Aligned ? 2 : 1);
  if (!hasTwo) checkOperands(inst, first, { written, read }, type, v);
  else if (v.module.version < 0x10400) {
    v.report(inst, "version-or-extension", { what: "two sets of memory operands", choices: "SPIR-V 1.4" });
  } else checkOperands(inst, checkOperands(inst, first, { written }, type, v), { read }, type, v);
  const holds = v.isShader ? v.holds(type) : 0;
  if (holds & Holds.Int8) v.need(inst, "copying 8-bit integers", Capability.Int8);
  if (holds & Holds.Int16) v.need(inst, "copying 16-bit integers", Capability.Int16);
  if (holds & Holds.Float16) v.need(inst, "copying 16-bit floats", Capability.Float16);
}

export function isNegative(value: Instruction): boolean {
  return value.op === Op.Constant && isSigned(value.valueType) && (value.literals.at(-1) as number) >= 0x80000000;
}

function checkCopySize(inst: Instruction, v: Validation): void {
  const size = inst.arg(2);
  const bytes = constantIndex(size);
  if (bytes === 0 || isNegative(size)) v.report(inst, "copy-size", { size });
  if (!v.isShader || bytes === undefined || bytes % 4 === 0) return;
  for (const storage of [storageOf(inst.arg0), storageOf(inst.arg1)]) {
    const widths = bytes % 2 === 0 ? ([16, 8] as const) : ([8] as const);
    const capabilities = widths.flatMap((width): Capability | [] => narrowCapability(storage, width) ?? []);
    if (capabilities.length !== 0) v.need(inst, `a copy of ${bytes} bytes`, ...capabilities);
  }
}
