// What edits leave behind, so that a pass which runs again need not look at what has not changed.
import type { Block } from "./block.js";
import type { Func } from "./function.js";
import type { Instruction } from "./instruction.js";

/** Names the present moment in a function's edits. */
export function now(fn: Func): number {
  return ++fn.clock;
}

/** Whether a block's code or edges have changed since a moment, or one of its values has lost a use. */
export function isEditedSince(block: Block, moment: number): boolean {
  return block.editedAt >= moment;
}

/** Whether an instruction was made or moved, got other operands or was left with one use, since `markExamined`. */
export function isEdited(inst: Instruction): boolean {
  return inst.isEdited;
}

/** For the simplifier alone, for which a block is too coarse a measure. */
export function markExamined(inst: Instruction): void {
  inst.isEdited = false;
}
