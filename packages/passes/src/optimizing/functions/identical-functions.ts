import { type Block, bodyOf, type Func, type Instruction, type Module } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { spellDecorations } from "../../shared/duplicates.js";
import { internalFunctions } from "../../shared/functions.js";

/**
 * Sends the calls of a function to an earlier one that differs only in ids, names and source lines, and removes it.
 *
 * Callees come first, so functions that differed only in which twin they called merge in the same run. Each function
 * that shares its type with another is spelled out once.
 */
export const mergeIdenticalFunctions: ModulePass = modulePass("identical-functions", (module: Module): boolean => {
  const originals = new Map<string, Func>();
  let changed = false;
  for (const fn of internalFunctions(module)) {
    if (fn.definition.arg0.hasOneUse) continue;
    const text = spellFunction(fn);
    const original = originals.get(text);
    if (original === undefined) {
      originals.set(text, fn);
      continue;
    }
    for (const call of fn.definition.users()) call.setArg(0, original.definition);
    module.removeFunction(fn);
    changed = true;
  }
  return changed;
});

/** Everything that a function's behaviour depends on, with its own results and labels numbered by position. */
function spellFunction(fn: Func): string {
  const own = [
    fn.definition,
    ...fn.parameters,
    ...fn.blocks.map(({ label }: Block): Instruction => label),
    ...bodyOf(fn),
  ];
  const positions = new Map(own.map((inst: Instruction, position: number): [Instruction, number] => [inst, -position]));
  const refer = (inst: Instruction): number => positions.get(inst) ?? inst.id;
  const labels = (blocks: readonly (Block | null)[]): string =>
    blocks.map((block) => block && refer(block.label)).join();

  const steps = own.map(
    (inst: Instruction): string =>
      `${inst.op} ${inst.type?.id} ${inst.args().map(refer)} ${inst.literals} ${spellDecorations(inst)}`,
  );
  const edges = fn.blocks.map(
    ({ targets, predecessors, merge, continueTarget, control }: Block): string =>
      `${labels(targets)} ${labels(predecessors)} ${labels([merge, continueTarget])} ${control}`,
  );
  return [...steps, ...edges].join("\n");
}
