import { type Instruction, instructionsOf, type Module, Op } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { dropInstructionSets } from "./instruction-sets.js";

/**
 * Removes names, sources, lines and the debug-information sets.
 *
 * Other non-semantic instructions, such as `DebugPrintf`, stay with the strings that they use.
 */
export const stripDebug: ModulePass = modulePass("strip-debug", (module: Module): boolean => {
  let changed = dropInstructionSets(module, isDebugSet);
  for (const inst of instructionsOf(module)) {
    changed ||= inst.names !== null || inst.location !== null;
    inst.names = null;
    inst.location = null;
  }
  const strings = new Set(module.sources.filter(isStringInUse));
  changed ||= strings.size !== module.sources.length;
  for (const inst of module.sources) if (!strings.has(inst)) inst.remove();
  module.sources = [...strings];
  return changed;
});

function isDebugSet(name: string): boolean {
  return /^(NonSemantic\.Shader\.|OpenCL\.)?DebugInfo\b/.test(name);
}

function isStringInUse(inst: Instruction): boolean {
  return !inst.removed && inst.users().some(({ op }: Instruction): boolean => op !== Op.Line && op !== Op.Source);
}
