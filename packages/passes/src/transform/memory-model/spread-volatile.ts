import {
  Decoration,
  decorate,
  type EntryPoint,
  ExecutionModel,
  hasDecoration,
  type Instruction,
  MemoryAccess,
  MemoryModel,
  type Module,
  Op,
} from "@spirvana/ir";
import { stagesThatChange } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { Reach } from "../entry-points.js";
import { addMaskBits } from "./operands.js";
import { derivedFrom } from "./pointer-flow.js";

/**
 * Marks as volatile the built-in inputs that can change while an entry point runs, as Vulkan requires: the variables,
 * or under the Vulkan memory model their loads.
 */
export const spreadVolatile: ModulePass = modulePass("spread-volatile-semantics", (module: Module): boolean => {
  const reach = new Reach(module);
  let changed = false;
  for (const entry of module.entryPoints) {
    const variables = entry.interface.filter((variable: Instruction): boolean => canChange(module, entry, variable));
    if (variables.length === 0) continue;
    if (module.memoryModel !== MemoryModel.Vulkan) {
      for (const variable of variables) {
        changed ||= !hasDecoration(variable, Decoration.Volatile);
        decorate(variable, Decoration.Volatile);
      }
      continue;
    }
    const functions = reach.functions(entry);
    for (const load of [...derivedFrom(module, variables)].flatMap((pointer): Instruction[] => pointer.users())) {
      if (load.op !== Op.Load || !load.block || !functions.has(load.block.fn)) continue;
      changed ||= !((load.literals[0] ?? 0) & MemoryAccess.Volatile);
      addMaskBits(load, MemoryAccess.Volatile);
    }
  }
  return changed;
});

/** Before SPIR-V 1.6 a shader that demotes asks `OpIsHelperInvocation` instead. */
function canChange({ version }: Module, { model }: EntryPoint, variable: Instruction): boolean {
  return stagesThatChange(variable).includes(model) && (model !== ExecutionModel.Fragment || version >= 0x10600);
}
