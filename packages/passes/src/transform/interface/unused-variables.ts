import { type Instruction, type Module, StorageClass, storageOf } from "@spirvana/ir";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { Reach } from "../entry-points.js";

/** Has each entry point list the variables that it uses, once each, and no others. Declarations stay. */
export const removeUnusedInterfaceVariables: ModulePass = modulePass(
  "remove-unused-interface-variables",
  (module: Module, { options }: PassContext): boolean => {
    const reach = new Reach(module);
    const belongs = (variable: Instruction): boolean =>
      module.version >= 0x10400 || [StorageClass.Input, StorageClass.Output].includes(storageOf(variable));
    let changed = false;
    for (const entry of module.entryPoints) {
      const used = new Set([...reach.variables(entry)].filter(belongs));
      const kept = entry.interface.filter((variable): boolean => options.preserveInterface || used.has(variable));
      const listed = [...new Set([...kept, ...used])];
      changed ||= listed.length !== entry.interface.length || listed.some((it, at) => it !== entry.interface[at]);
      entry.interface = listed;
    }
    return changed;
  },
);
