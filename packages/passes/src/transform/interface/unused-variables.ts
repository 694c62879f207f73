import type { Instruction, Module } from "@spirvana/ir";
import type { PassContext } from "../../runner/context.js";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { Reach } from "../entry-points.js";

/** Takes off each entry point's list the variables that it does not use. Their declarations stay. */
export const removeUnusedInterfaceVariables: ModulePass = modulePass(
  "remove-unused-interface-variables",
  (module: Module, { options }: PassContext): boolean => {
    if (options.preserveInterface) return false;
    const reach = new Reach(module);
    let changed = false;
    for (const entry of module.entryPoints) {
      const used = reach.variables(entry);
      const kept = entry.interface.filter((variable: Instruction): boolean => used.has(variable));
      changed ||= kept.length !== entry.interface.length;
      entry.interface = kept;
    }
    return changed;
  },
);
