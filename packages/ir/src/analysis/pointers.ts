import { Decoration, Op, StorageClass } from "../grammar/generated/enums.js";
import { hasDecoration } from "../module/annotations.js";
import { constantIndex } from "../module/constant-values.js";
import type { Instruction } from "../module/instruction.js";
import { innermostElement, partCount, partType } from "../module/types.js";

/** Whether this is a typed access chain whose arguments after the base all index into the base's pointee. */
export function isAccessChain(inst: Instruction): boolean {
  return inst.op === Op.AccessChain || inst.op === Op.InBoundsAccessChain;
}

/** The pointer that `pointer` was computed from, or null if it is a declaration or its source is not known. */
export function baseOf(pointer: Instruction): Instruction | null {
  switch (pointer.op) {
    case Op.AccessChain:
    case Op.InBoundsAccessChain:
    case Op.PtrAccessChain:
    case Op.InBoundsPtrAccessChain:
    case Op.CopyObject:
    case Op.RawAccessChainNV:
      return pointer.arg0;
    case Op.UntypedAccessChainKHR:
    case Op.UntypedInBoundsAccessChainKHR:
    case Op.UntypedPtrAccessChainKHR:
    case Op.UntypedInBoundsPtrAccessChainKHR:
      return pointer.arg1;
    default:
      return null;
  }
}

/** Kernels step pointers in long runs. Giving up after this many keeps each query constant time. */
const MOST_STEPS: number = 64;

/** The variable that a pointer points into or, where that is not known, the pointer at which the search ended. */
export function rootOf(pointer: Instruction): Instruction {
  let root = pointer;
  for (let steps = 0; root.op !== Op.Variable && steps < MOST_STEPS; steps++) {
    const base = baseOf(root);
    if (base === null) break;
    root = base;
  }
  return root;
}

/** The storage class of a value of pointer type. */
export function storageOf(pointer: Instruction): StorageClass {
  return pointer.valueType.literal(0);
}

/** What an image or a sampled image was first had from: as a rule, the load of its descriptor. */
export function handleOf(image: Instruction): Instruction {
  let handle = image;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    if (handle.op !== Op.SampledImage && handle.op !== Op.Image && handle.op !== Op.CopyObject) break;
    handle = handle.arg0;
  }
  return handle;
}

/** The part of a composite type that `index` picks, if it is a constant and in range. */
export function fixedIndex(type: Instruction, index: Instruction): number | undefined {
  const part = constantIndex(index);
  return part !== undefined && part < (partCount(type) ?? 0) ? part : undefined;
}

/** The indices of an access chain as numbers, if all are constants and in range. */
export function fixedPath(chain: Instruction): number[] | null {
  const path: number[] = [];
  let type = chain.arg0.valueType.arg0;
  for (let i = 1; i < chain.argCount; i++) {
    const part = fixedIndex(type, chain.arg(i));
    if (part === undefined) return null;
    path.push(part);
    type = partType(type, part);
  }
  return path;
}

/** Whether this is an access chain that names a part of a variable by constants, and so is one address everywhere. */
export function isFixedAddress(pointer: Instruction): boolean {
  return isAccessChain(pointer) && pointer.arg0.op === Op.Variable && fixedPath(pointer) !== null;
}

/** Whether a workgroup variable is one of those with an explicit layout, which are all views of the same memory. */
export function isWorkgroupView(variable: Instruction): boolean {
  if (storageOf(variable) !== StorageClass.Workgroup) return false;
  if (variable.op !== Op.Variable || hasDecoration(variable, Decoration.Aliased)) return true;
  return hasDecoration(innermostElement(variable.valueType.arg0), Decoration.Block);
}
