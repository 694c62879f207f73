import { type Instruction, type Module, Op } from "@spirvana/ir";
import { setBaseOfOp, surviving } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";

const EXTENSION: string = "SPV_KHR_relaxed_extended_instruction";

/**
 * Spells each extended instruction `OpExtInstWithForwardRefsKHR` if it refers to a later one and `OpExtInst` if not, and
 * declares the extension only if it is needed. For debug information the writer chooses the opcode itself.
 */
export const fixForwardReferences: ModulePass = modulePass("fix-opextinst-opcodes", (module: Module): boolean => {
  const later = new Set<Instruction | null>([...module.globals, ...module.trailer]);
  let changed = false;
  let isNeeded = false;
  for (const inst of later as Set<Instruction>) {
    const looksAhead = !inst.removed && inst.someArg((value): boolean => later.has(surviving(value)));
    later.delete(inst);
    if (inst.op === Op.ExtInst || inst.op === Op.ExtInstWithForwardRefsKHR) {
      const op = looksAhead ? Op.ExtInstWithForwardRefsKHR : Op.ExtInst;
      changed ||= inst.op !== op;
      inst.setOp(op);
    } else if (setBaseOfOp(inst.op) !== Op.DebugInfoNone) continue;
    isNeeded ||= looksAhead;
  }
  if (isNeeded === module.extensions.has(EXTENSION)) return changed;
  if (isNeeded) module.extensions.add(EXTENSION);
  else module.extensions.delete(EXTENSION);
  return true;
});
