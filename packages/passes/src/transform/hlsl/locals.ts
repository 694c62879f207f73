import { type Block, type Func, type Instruction, isPlainData, Op, StorageClass, storageOf } from "@spirvana/ir";
import { everyAccess, localVariables, pointee } from "../../memory/accesses.js";
import { promote } from "../../memory/promote.js";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { holdsHandle } from "../resources/handles.js";

/** Promotes local variables even where that takes a phi of images or pointers, which `sinkMergedHandles` removes. */
export const promoteHandles: FunctionPass = functionPass("promote-handles", (fn: Func, { effects }): boolean => {
  const mayMerge = (type: Instruction): boolean => holdsHandle(type) || isPlainData(fn.module, type);
  return promote(fn, effects, localVariables(fn), mayMerge);
});

/**
 * Reads an array of descriptors itself where a local that is indexed at run time is only a copy of it. The pointers
 * into the local are left with the wrong storage class, for `fixStorageClasses`.
 */
export const skipDescriptorCopies: FunctionPass = functionPass("skip-descriptor-copies", (fn: Func): boolean => {
  let changed = false;
  for (const variable of localVariables(fn)) {
    const store = variable.users().find(({ op }: Instruction): boolean => op === Op.Store);
    const load = store?.arg1;
    if (load?.op !== Op.Load || storageOf(load.arg0) !== StorageClass.UniformConstant) continue;
    const source = load.arg0;
    if (pointee(variable).op !== Op.TypeArray) continue;
    if (!everyAccess(variable, (user: Instruction): boolean => user === store || user.op === Op.Load)) continue;
    // A pointer that is computed has to be at hand wherever the local was used.
    if (source.block && !variable.users().every((user: Instruction): boolean => comesAfter(user, source))) continue;
    store?.remove();
    variable.replaceWith(source);
    changed = true;
  }
  return changed;
});

function comesAfter(user: Instruction, definition: Instruction): boolean {
  const home = definition.block as Block;
  if (user.block !== home) return home.fn.dominators.dominates(home, user.block as Block);
  let inst = definition.next;
  while (inst && inst !== user) inst = inst.next;
  return inst !== null;
}
