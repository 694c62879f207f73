import { Op, type StorageClass } from "../grammar/generated/enums.js";
import type { Instruction } from "../module/instruction.js";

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
