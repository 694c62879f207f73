import { recordsOf } from "./debug.js";
import type { Func } from "./function.js";
import type { Instruction } from "./instruction.js";
import type { Module } from "./module.js";

/** The instructions in a function's blocks, in the order of the layout. Labels and debug records are left out. */
export function bodyOf(fn: Func): Instruction[] {
  const body: Instruction[] = [];
  for (const block of fn.blocks) for (let inst = block.first; inst !== null; inst = inst.next) body.push(inst);
  return body;
}

/** Every instruction that a module holds, labels and debug records included, in the order of the binary. */
export function instructionsOf(module: Module): Instruction[] {
  const all = module.imports.concat(module.modes, module.sources, module.globals).filter(isPresent);
  for (const fn of module.functions) {
    all.push(fn.definition, ...fn.parameters);
    for (const block of fn.blocks) {
      all.push(block.label);
      for (let inst = block.first; inst !== null; inst = inst.next) {
        if (inst.records !== null) for (const record of recordsOf(inst).filter(isPresent)) all.push(record);
        all.push(inst);
      }
    }
  }
  return all.concat(module.trailer.filter(isPresent));
}

function isPresent({ removed }: Instruction): boolean {
  return !removed;
}
