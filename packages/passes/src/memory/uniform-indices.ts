import {
  baseOf,
  Decoration,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isPointerType,
  Op,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { pointee } from "./accesses.js";

const DESCRIPTOR_STORAGE: readonly StorageClass[] = [
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.UniformConstant,
];

/**
 * Whether this is a pointer with an index on which all the invocations that make an access together must agree: one
 * that picks a descriptor without `NonUniform`, or any into push constants. A branch may be what makes them agree, so
 * the access must not move to where more invocations arrive.
 */
export function needsUniformIndex(pointer: Instruction): boolean {
  if (pointer.type === null || !isPointerType(pointer.type) || hasDecoration(pointer, Decoration.NonUniform))
    return false;
  const storage = storageOf(pointer);
  if (storage !== StorageClass.PushConstant && !DESCRIPTOR_STORAGE.includes(storage)) return false;
  for (let link = pointer, base = baseOf(link); base !== null; link = base, base = baseOf(link)) {
    if (!isAccessChain(link)) continue;
    const picksDescriptor = base.op === Op.Variable && pointee(base).op !== Op.TypeStruct;
    const bound = storage === StorageClass.PushConstant ? link.argCount : picksDescriptor ? 2 : 0;
    if (link.args().slice(1, bound).some(mayVary)) return true;
  }
  return false;
}

function mayVary(index: Instruction): boolean {
  return index.block !== null || index.op === Op.FunctionParameter;
}
