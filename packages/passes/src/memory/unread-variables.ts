import { Decoration, hasDecoration, type Instruction, Op, StorageClass } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../runner/pass.js";
import { everyAccess, isPlainAccess, pointee, storesTo } from "./accesses.js";

/** Removes the stores to private and workgroup variables that nothing in the module reads. */
export const unreadVariables: ModulePass = modulePass("unread-variables", (module, { effects }): boolean => {
  const isStore = (user: Instruction, pointer: Instruction): boolean =>
    user.op === Op.Store && isPlainAccess(effects, user, pointer);
  const stores = module.globals
    .filter((inst: Instruction): boolean => isHidden(inst) && everyAccess(inst, isStore))
    .flatMap((variable: Instruction): Instruction[] => storesTo(effects, variable) ?? []);
  for (const store of stores) store.remove();
  return stores.length !== 0;
});

/** Workgroup blocks with an explicit layout are views of the same memory. */
function isHidden(inst: Instruction): boolean {
  if (inst.op !== Op.Variable || hasDecoration(inst, Decoration.LinkageAttributes)) return false;
  const storage = inst.literal(0);
  return (
    storage === StorageClass.Private ||
    (storage === StorageClass.Workgroup && !hasDecoration(pointee(inst), Decoration.Block))
  );
}
