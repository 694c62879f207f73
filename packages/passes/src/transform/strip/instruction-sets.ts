import { type Instruction, instructionsOf, type Module, Op } from "@spirvana/ir";
import { isNonSemanticSet, setBaseOfImport, setBaseOfOp, wordsToString } from "@spirvana/ir/internal";

/** Removes the extended sets whose names pass a test, with their instructions and whatever refers to those. */
export function dropInstructionSets(module: Module, test: (name: string) => boolean): boolean {
  const nameOfSet = (set: Instruction): string => wordsToString(set.literals);
  const sets = module.imports.filter((set: Instruction): boolean => test(nameOfSet(set)));
  if (sets.length === 0) return false;
  const bases = new Set(sets.map((set: Instruction): number | undefined => setBaseOfImport(nameOfSet(set))));
  const isInSet = ({ op }: Instruction): boolean => bases.has(setBaseOfOp(op));

  const all = instructionsOf(module);
  const doomed = new Set([...sets, ...all.filter(isInSet)]);
  for (const inst of doomed) for (const user of inst.users()) doomed.add(user);
  for (const inst of doomed) inst.remove();
  // All records and scopes of a module are of one set.
  for (const inst of all) {
    if (inst.records && isInSet(inst.records)) inst.records = null;
    const marker = inst.location?.scope ?? inst.location?.debugLine;
    if (marker && isInSet(marker)) {
      const line = inst.location?.line;
      inst.location = line ? { line, debugLine: null, scope: null } : null;
    }
  }

  module.imports = module.imports.filter((set: Instruction): boolean => !set.removed);
  if (!module.imports.map(nameOfSet).some(isNonSemanticSet)) {
    module.extensions.delete("SPV_KHR_non_semantic_info");
    const looksAhead = (inst: Instruction): boolean => !inst.removed && inst.op === Op.ExtInstWithForwardRefsKHR;
    if (!all.some(looksAhead)) module.extensions.delete("SPV_KHR_relaxed_extended_instruction");
  }
  return true;
}
