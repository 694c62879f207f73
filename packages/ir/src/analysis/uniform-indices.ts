import { Decoration, Op, StorageClass } from "../grammar/generated/enums.js";
import { hasDecoration } from "../module/annotations.js";
import type { Instruction } from "../module/instruction.js";
import { isHandleType, isPointerType } from "../module/types.js";
import { baseOf, handleOf, isAccessChain, storageOf } from "./pointers.js";

const DESCRIPTOR_STORAGE: readonly StorageClass[] = [
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.UniformConstant,
];

/**
 * Whether an instruction makes an access with an index on which all the invocations that make it together must agree:
 * one that picks a descriptor without `NonUniform`, or any into push constants. A branch may be what makes them agree.
 */
export function needsUniformIndex(inst: Instruction): boolean {
  if (inst.argCount === 0 || isAccessChain(inst)) return false;
  const { arg0: target } = inst;
  if (target.type === null || hasDecoration(target, Decoration.NonUniform)) return false;
  if (isPointerType(target.type)) return hasVaryingIndex(target);
  if (!isHandleType(target.type)) return false;
  const handles = target.op === Op.SampledImage ? [handleOf(target), handleOf(target.arg1)] : [handleOf(target)];
  return handles.some((handle: Instruction): boolean => handle.op !== Op.Load || hasVaryingIndex(handle.arg0));
}

function hasVaryingIndex(pointer: Instruction): boolean {
  const storage = storageOf(pointer);
  if (storage !== StorageClass.PushConstant && !DESCRIPTOR_STORAGE.includes(storage)) return false;
  for (let link = pointer, base = baseOf(link); base !== null; link = base, base = baseOf(link)) {
    if (!isAccessChain(link)) continue;
    const picksDescriptor = base.op === Op.Variable && base.valueType.arg0.op !== Op.TypeStruct;
    const bound = storage === StorageClass.PushConstant ? link.argCount : picksDescriptor ? 2 : 0;
    if (link.args().slice(1, bound).some(mayVary)) return true;
  }
  return false;
}

function mayVary(index: Instruction): boolean {
  return index.block !== null || index.op === Op.FunctionParameter;
}
