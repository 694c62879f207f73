import { Decoration, hasDecoration, type Instruction, Op, StorageClass } from "@spirvana/ir";
import { isWorkgroupView } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { everyAccess, isPlainAccess, storesTo } from "../../shared/memory/accesses.js";

/** Removes the stores to private and workgroup variables that nothing in the module reads. */
export const unreadVariables: ModulePass = modulePass("unread-variables", (module, context): boolean => {
  const hidden = module.globals.filter(isHidden);
  if (hidden.length === 0) return false;
  const { effects } = context;
  const isStore = (user: Instruction, pointer: Instruction): boolean =>
    user.op === Op.Store && isPlainAccess(effects, user, pointer);
  const stores = hidden
    .filter((inst: Instruction): boolean => everyAccess(inst, isStore))
    .flatMap((variable: Instruction): Instruction[] => storesTo(effects, variable) ?? []);
  for (const store of stores) store.remove();
  return stores.length !== 0;
});

function isHidden(inst: Instruction): boolean {
  if (inst.op !== Op.Variable) return false;
  const storage = inst.literal(0);
  const isApart = storage === StorageClass.Private || (storage === StorageClass.Workgroup && !isWorkgroupView(inst));
  return isApart && !hasDecoration(inst, Decoration.LinkageAttributes);
}
