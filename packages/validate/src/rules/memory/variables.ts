import {
  BuiltIn,
  Capability,
  Decoration,
  Dim,
  decorationOf,
  hasDecoration,
  type Instruction,
  isArrayType,
  isPointerType,
  LinkageType,
  Op,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { Holds } from "../../model/contents.js";
import { builtInOf, decorationName, heldBy, isBlock, storageName } from "../../model/queries.js";
import { Stage } from "../../model/stages.js";
import type { On, Validation } from "../../model/validation.js";
import { checkStoredPointer } from "./pointers.js";

/** The stages that have each storage class. Some are limited in Vulkan alone. */
const STAGES: ReadonlyMap<StorageClass, readonly [Stage, vuid: string, isVulkanOnly?: true]> = new Map([
  [StorageClass.Output, [Stage.All & ~(Stage.Compute | Stage.RayTracing), "None-04644", true]],
  [StorageClass.Workgroup, [Stage.Workgroups, "None-04645", true]],
  [StorageClass.TileImageEXT, [Stage.Fragment, "None-08720", true]],
  [StorageClass.RayPayloadKHR, [Stage.Tracers, "RayPayloadKHR-04698"]],
  [StorageClass.IncomingRayPayloadKHR, [Stage.Hit | Stage.Miss, "IncomingRayPayloadKHR-04699"]],
  [StorageClass.HitAttributeKHR, [Stage.Object, "HitAttributeKHR-04701"]],
  [StorageClass.CallableDataKHR, [Stage.Tracers | Stage.Callable, "CallableDataKHR-04704"]],
  [StorageClass.IncomingCallableDataKHR, [Stage.Callable, "IncomingCallableDataKHR-04705"]],
  [StorageClass.ShaderRecordBufferKHR, [Stage.RayTracing, "ShaderRecordBufferKHR-07119"]],
  [StorageClass.HitObjectAttributeNV, [Stage.Tracers, ""]],
  [StorageClass.HitObjectAttributeEXT, [Stage.Tracers, ""]],
  [StorageClass.TaskPayloadWorkgroupEXT, [Stage.Task | Stage.Mesh, ""]],
]);

/** What the host or another stage sees, where a boolean has no representation. */
const EXTERNAL: readonly StorageClass[] = [
  StorageClass.Input,
  StorageClass.Output,
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.PushConstant,
  StorageClass.ShaderRecordBufferKHR,
];

/** What the pipeline fills in, so that it can have no initializer. */
const FILLED: readonly StorageClass[] = [
  ...[
    StorageClass.Input,
    StorageClass.TaskPayloadWorkgroupEXT,
    StorageClass.RayPayloadKHR,
    StorageClass.IncomingRayPayloadKHR,
    StorageClass.HitAttributeKHR,
  ],
  ...[
    StorageClass.CallableDataKHR,
    StorageClass.IncomingCallableDataKHR,
    StorageClass.ShaderRecordBufferKHR,
    StorageClass.HitObjectAttributeNV,
    StorageClass.HitObjectAttributeEXT,
  ],
];

/** The capabilities that let a storage class hold 8-bit and 16-bit numbers that a shader cannot compute with. */
const NARROW: ReadonlyMap<StorageClass, readonly [Capability | undefined, Capability]> = new Map([
  [StorageClass.StorageBuffer, [Capability.StorageBuffer8BitAccess, Capability.StorageBuffer16BitAccess]],
  [StorageClass.PhysicalStorageBuffer, [Capability.StorageBuffer8BitAccess, Capability.StorageBuffer16BitAccess]],
  [StorageClass.Uniform, [Capability.UniformAndStorageBuffer8BitAccess, Capability.UniformAndStorageBuffer16BitAccess]],
  [StorageClass.PushConstant, [Capability.StoragePushConstant8, Capability.StoragePushConstant16]],
  [
    StorageClass.Workgroup,
    [Capability.WorkgroupMemoryExplicitLayout8BitAccessKHR, Capability.WorkgroupMemoryExplicitLayout16BitAccessKHR],
  ],
  [StorageClass.Input, [undefined, Capability.StorageInputOutput16]],
  [StorageClass.Output, [undefined, Capability.StorageInputOutput16]],
]);

export function narrowCapability(storage: StorageClass, width: 8 | 16): Capability | undefined {
  return NARROW.get(storage)?.[width === 8 ? 0 : 1];
}

export function defineVariables(on: On): void {
  on([Op.Variable, Op.UntypedVariableKHR], checkVariable);
}

function checkVariable(variable: Instruction, v: Validation): void {
  const storage = storageOf(variable);
  const held = heldBy(variable);
  if (held === null) checkWithoutType(variable, storage, v);
  else if (isPointerType(innermostElement(held))) checkStoredPointer(variable, innermostElement(held), v);
  if (storage === StorageClass.Function) {
    if (v.isVulkan && v.holds(held) & Holds.RuntimeArray)
      v.report(variable, "runtime-array-storage", { storage: "Function" });
    return;
  }
  if (storage === StorageClass.Generic || storage === StorageClass.PhysicalStorageBuffer) {
    v.report(variable, "variable-storage", { storage: storageName(storage) });
  }
  const [stages, vuid = "", isVulkanOnly] = STAGES.get(storage) ?? [];
  if (stages !== undefined && (v.isVulkan || !isVulkanOnly))
    v.onlyIn(variable, stages, `${storageName(storage)} storage`, vuid);
  const initializer = variable.optionalArg(variable.op === Op.Variable ? 0 : 1);
  if (initializer !== undefined) checkInitializer(variable, initializer, storage, v);
  if (held === null) return;
  checkContents(variable, v.holds(held), storage, v);
  if (v.isVulkan) checkResource(variable, held, storage, v);
}

function checkWithoutType(variable: Instruction, storage: StorageClass, v: Validation): void {
  const builtIn = builtInOf(variable);
  if (builtIn === BuiltIn.SamplerHeapEXT || builtIn === BuiltIn.ResourceHeapEXT) return;
  if (
    v.isVulkan ||
    storage === StorageClass.Function ||
    storage === StorageClass.Private ||
    storage === StorageClass.Workgroup
  ) {
    const vuid = `OpUntypedVariableKHR-${storage === StorageClass.UniformConstant ? 11347 : 11167}`;
    v.report(variable, "missing-data-type", { storage: storageName(storage), vuid });
  }
}

function checkInitializer(variable: Instruction, initializer: Instruction, storage: StorageClass, v: Validation): void {
  const isAllowed = v.isVulkan
    ? storage === StorageClass.Output || storage === StorageClass.Private || storage === StorageClass.Workgroup
    : !FILLED.includes(storage);
  if (!isAllowed) v.report(variable, "initializer-storage", { storage: storageName(storage) });
  if (v.isVulkan && storage === StorageClass.Workgroup && initializer.op !== Op.ConstantNull)
    v.report(variable, "workgroup-initializer");
  if (decorationOf(variable, Decoration.LinkageAttributes)?.literals.at(-1) === LinkageType.Import) {
    v.report(variable, "imported-initializer");
  }
}

function checkContents(variable: Instruction, holds: Holds, storage: StorageClass, v: Validation): void {
  const refuse = (what: string, vuid: string = ""): void =>
    v.report(variable, "storage-contents", { what, storage: storageName(storage), vuid });
  const isVarying = storage === StorageClass.Input || storage === StorageClass.Output;
  const isBuiltIn = isVarying && (holds & Holds.BuiltInMember || builtInOf(variable) !== undefined);
  if (holds & Holds.Bool && EXTERNAL.includes(storage) && !isBuiltIn) {
    refuse("a boolean", isVarying ? "Input-07290" : "");
  }
  if (holds & Holds.Cooperative && storage !== StorageClass.Private) refuse("a cooperative matrix");
  if (v.isShader && holds & (Holds.Bits8 | Holds.Bits16)) checkNarrow(variable, holds, storage, v);
  if (!v.isVulkan) return;
  if ((holds & Holds.Invariant || hasDecoration(variable, Decoration.Invariant)) && !isVarying)
    refuse("what is Invariant", "Invariant-04677");
  if (!isVarying) return;
  if (holds & Holds.PhysicalPointer) refuse("a physical pointer", "Input-09557");
  if (holds & Holds.BFloat16) refuse("a bfloat16", "OpTypeFloat-10370");
  if (holds & Holds.Float8) refuse("an 8-bit float", "OpTypeFloat-10823");
  if (holds & Holds.LongVector) refuse("a vector of over four lanes", "Type-12297");
}

function checkNarrow(variable: Instruction, holds: Holds, storage: StorageClass, v: Validation): void {
  const isOldBuffer =
    storage === StorageClass.Uniform &&
    hasDecoration(innermostElement(heldBy(variable) as Instruction), Decoration.BufferBlock);
  for (const [part, width, general] of [
    [Holds.Int8, 8, Capability.Int8],
    [Holds.Int16, 16, Capability.Int16],
    [Holds.Float16, 16, Capability.Float16],
  ] as const) {
    if (!(holds & part)) continue;
    const own = narrowCapability(isOldBuffer ? StorageClass.StorageBuffer : storage, width);
    v.need(
      variable,
      `${width}-bit numbers in ${storageName(storage)} storage`,
      ...(own === undefined ? [general] : [own, general]),
    );
  }
}

const DESCRIPTORS: readonly StorageClass[] = [
  StorageClass.UniformConstant,
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.TileAttachmentQCOM,
];

/** What Vulkan binds to a variable of each storage class. */
function checkResource(variable: Instruction, held: Instruction, storage: StorageClass, v: Validation): void {
  const element = isArrayType(held) && storage !== StorageClass.PushConstant ? held.arg0 : held;
  const refuse = (expected: string, vuid: string): void =>
    v.report(variable, "resource-type", { storage: storageName(storage), expected, found: held, vuid });
  const isBuffer = storage === StorageClass.Uniform || storage === StorageClass.StorageBuffer;
  if (isBuffer || storage === StorageClass.PushConstant) {
    if (element.op !== Op.TypeStruct)
      refuse(isBuffer ? "a struct or an array of them" : "a struct", isBuffer ? "Uniform-06807" : "PushConstant-06808");
    else if (storage === StorageClass.Uniform && !isBlock(element)) refuse("a Block or a BufferBlock", "Uniform-06676");
    else if (storage !== StorageClass.Uniform && !hasDecoration(element, Decoration.Block))
      refuse("a Block", "PushConstant-06675");
  } else if (storage === StorageClass.UniformConstant && builtInOf(variable) === undefined) {
    if (isArrayType(element) || element.op === Op.TypeStruct || !(v.holds(element) & Holds.Descriptor)) {
      refuse("an image, a sampler or the like, or an array of them", "UniformConstant-04655");
    }
  } else if (
    storage === StorageClass.TileAttachmentQCOM &&
    element.op === Op.TypeImage &&
    element.literal(0) !== Dim.Dim2D
  ) {
    refuse("a 2D image", "OpTypeImage-10693");
  }
  if (held.op === Op.TypeRuntimeArray && DESCRIPTORS.includes(storage))
    v.need(variable, "a runtime array of descriptors", Capability.RuntimeDescriptorArray);
  else if (v.holds(held) & Holds.RuntimeArray && !isBuffer && !MAY_BE_UNSIZED.includes(storage)) {
    v.report(variable, "runtime-array-storage", { storage: storageName(storage) });
  }
  if (!DESCRIPTORS.includes(storage) || builtInOf(variable) !== undefined || v.options.beforeHlslLegalization) return;
  for (const kind of [Decoration.DescriptorSet, Decoration.Binding]) {
    if (!hasDecoration(variable, kind)) v.report(variable, "missing-binding", { decoration: decorationName(kind) });
  }
}

const MAY_BE_UNSIZED: readonly StorageClass[] = [
  StorageClass.ShaderRecordBufferKHR,
  StorageClass.NodePayloadAMDX,
  StorageClass.UniformConstant,
];
