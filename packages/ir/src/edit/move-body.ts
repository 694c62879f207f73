import { Op } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import { addRecord, recordsOf, type SourceLocation } from "../module/debug.js";
import type { Func } from "../module/function.js";
import type { Instruction } from "../module/instruction.js";

/**
 * Moves the blocks of `source` into another function, where `args` stand for its parameters, and returns the first.
 * That spares a copy of a function which is about to be removed.
 */
export function moveBody(
  source: Func,
  into: Func,
  args: readonly Instruction[],
  relocate: (location: SourceLocation) => SourceLocation,
): Block {
  const { entry, blocks } = source;
  source.parameters.forEach((parameter: Instruction, index: number): void => {
    parameter.sendUsesTo(args[index] as Instruction);
    parameter.replacement = args[index] as Instruction;
  });
  into.takeBlocks(source);
  for (let i = 0; i < blocks.length; i++) {
    for (let inst = (blocks[i] as Block).first; inst !== null; inst = inst.next) {
      if (inst.location !== null) inst.location = relocate(inst.location);
      if (inst.records === null) continue;
      const records = recordsOf(inst);
      inst.records = null;
      for (const record of records) {
        // A function is defined once, wherever its code goes.
        if (record.op === Op.DebugFunctionDefinition) continue;
        if (record.location !== null) record.location = relocate(record.location);
        addRecord(inst, record);
      }
    }
  }
  return entry;
}
