import {
  Capability,
  Decoration,
  hasDecoration,
  type Instruction,
  isArrayType,
  Op,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { Holds } from "../../model/contents.js";
import { heldBy, isBlock, storageName } from "../../model/queries.js";
import type { On, Validation } from "../../model/validation.js";
import { checkLayout } from "./block-layout.js";

/** Whether memory of this storage class is laid out by decorations, rather than as the implementation likes. */
export function hasExplicitLayout(storage: StorageClass, v: Validation): boolean {
  switch (storage) {
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.PushConstant:
    case StorageClass.PhysicalStorageBuffer:
      return true;
    case StorageClass.Workgroup:
      return v.has(Capability.WorkgroupMemoryExplicitLayoutKHR);
    default:
      return false;
  }
}

/** Finds the types that must have a layout, and those that must not. */
export function defineExplicitLayout(on: On): void {
  on([Op.Variable, Op.UntypedVariableKHR], checkVariable);
  on([Op.AccessChain, Op.InBoundsAccessChain, Op.PtrAccessChain, Op.Load, Op.Store], (inst, v): void => {
    const type = inst.arg0.valueType;
    if (type.literal(0) === StorageClass.PhysicalStorageBuffer && type.op === Op.TypePointer)
      v.once(checkPhysical, type);
  });
  const chains = [Op.UntypedAccessChainKHR, Op.UntypedInBoundsAccessChainKHR, Op.UntypedArrayLengthKHR];
  on([...chains, Op.UntypedPtrAccessChainKHR, Op.UntypedInBoundsPtrAccessChainKHR], (inst, v): void =>
    checkUntypedAccess(inst.arg1, inst.arg0, v),
  );
  on([Op.Load], (inst, v): void => checkUntypedAccess(inst.arg0, inst.valueType, v));
  on([Op.Store], (inst, v): void => checkUntypedAccess(inst.arg0, inst.arg1.valueType, v));
}

function checkPhysical(pointerType: Instruction, v: Validation): void {
  checkLayout(pointerType.arg0, StorageClass.PhysicalStorageBuffer, v);
}

function checkUntypedAccess(pointer: Instruction, type: Instruction, v: Validation): void {
  if (pointer.type?.op !== Op.TypeUntypedPointerKHR || !v.isVulkan || type.type !== null) return;
  const storage = storageOf(pointer);
  if (hasExplicitLayout(storage, v))
    checkLayout(isArrayType(type) && isBlock(type.arg0) ? type.arg0 : type, storage, v);
}

function checkVariable(variable: Instruction, v: Validation): void {
  const held = heldBy(variable);
  if (held === null || held.op < Op.TypeArray) return;
  const storage = storageOf(variable);
  if (hasExplicitLayout(storage, v)) {
    const block = innermostElement(held);
    if (storage === StorageClass.Uniform ? isBlock(block) : hasDecoration(block, Decoration.Block))
      checkLayout(block, storage, v);
  } else if (v.isVulkan && v.holds(held) & (Holds.Layout | Holds.Block) && forbidsLayout(storage, v)) {
    v.report(variable, "needless-layout", { type: held, storage: storageName(storage) });
  }
}

function forbidsLayout(storage: StorageClass, v: Validation): boolean {
  // Until `OpCopyLogical` came, a copy of a block had to have the block's own type.
  if (storage === StorageClass.Function || storage === StorageClass.Private) return v.module.version > 0x10400;
  return (
    storage === StorageClass.Workgroup ||
    (storage === StorageClass.UniformConstant && !v.has(Capability.DescriptorHeapEXT))
  );
}
