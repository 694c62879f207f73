import { Capability, type Instruction, Op, StorageClass, storageOf, widthOf } from "@spirvana/ir";
import { span, storageName } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type On, signature, type Validation } from "../../model/validation.js";
import { checkOrdering } from "./scopes.js";

const FLAGS: readonly Op[] = [Op.AtomicFlagTestAndSet, Op.AtomicFlagClear];

const VULKAN_STORAGE: readonly StorageClass[] = [
  StorageClass.Uniform,
  StorageClass.Workgroup,
  StorageClass.Image,
  StorageClass.StorageBuffer,
  StorageClass.PhysicalStorageBuffer,
  StorageClass.TaskPayloadWorkgroupEXT,
];
const OPENCL_STORAGE: readonly StorageClass[] = [
  StorageClass.Function,
  StorageClass.Workgroup,
  StorageClass.CrossWorkgroup,
  StorageClass.Generic,
];
const SHADER_STORAGE: readonly StorageClass[] = [
  ...VULKAN_STORAGE,
  StorageClass.CrossWorkgroup,
  StorageClass.Generic,
  StorageClass.AtomicCounter,
];

/** By width: the capability to add floats, and the one to take their minimum or maximum. */
const FLOAT_CAPABILITIES: Readonly<Record<number, readonly [Capability, Capability]>> = {
  16: [Capability.AtomicFloat16AddEXT, Capability.AtomicFloat16MinMaxEXT],
  32: [Capability.AtomicFloat32AddEXT, Capability.AtomicFloat32MinMaxEXT],
  64: [Capability.AtomicFloat64AddEXT, Capability.AtomicFloat64MinMaxEXT],
};

export function defineAtomics(on: On): void {
  const floats = [Op.AtomicFAddEXT, Op.AtomicFMinEXT, Op.AtomicFMaxEXT];
  on([...span(Op.AtomicLoad, Op.AtomicXor), ...floats, ...FLAGS], checkAtomic);
  on(floats, checkFloat);
  const flag = is.shape(
    "pointer to a 32-bit integer",
    (type, module): boolean => type.op === Op.TypePointer && is.i32.fits(type.arg0, module),
  );
  on(FLAGS, signature(is.anything, [flag]));
}

function checkAtomic(inst: Instruction, v: Validation): void {
  checkOrdering(inst, 1, v);
  const storage = storageOf(inst.arg0);
  const allowed = v.isVulkan
    ? VULKAN_STORAGE
    : v.isOpenCl
      ? OPENCL_STORAGE
      : v.isShader
        ? SHADER_STORAGE
        : [...SHADER_STORAGE, StorageClass.Function];
  if (!allowed.includes(storage)) {
    v.report(inst, "atomic-storage", { found: storageName(storage), allowed: allowed.map(storageName) });
  }
  if (FLAGS.includes(inst.op)) return;
  const value = inst.op === Op.AtomicStore ? inst.arg(3) : inst;
  const type = value.valueType;
  if (type.op === Op.TypeInt && widthOf(type) === 64) v.need(inst, "64-bit atomics", Capability.Int64Atomics);
  const takesVectors =
    inst.op !== Op.AtomicLoad && inst.op !== Op.AtomicStore && v.has(Capability.AtomicFloat16VectorNV);
  if (is.isVector(type))
    v.expect(inst, value, takesVectors ? is.either(is.number, is.vector(is.f16, 2, 4)) : is.number);
}

function checkFloat(inst: Instruction, v: Validation): void {
  const width = widthOf(inst.valueType);
  const capability = FLOAT_CAPABILITIES[width]?.[inst.op === Op.AtomicFAddEXT ? 0 : 1];
  if (capability !== undefined && !is.isVector(inst.valueType)) v.need(inst, `${width}-bit floats`, capability);
}
