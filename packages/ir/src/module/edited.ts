import type { Instruction } from "./instruction.js";

/** Whether an instruction was made or moved, got other operands or was left with one use, since `markExamined`. */
export function isEdited(inst: Instruction): boolean {
  return inst.isEdited;
}

/** For the simplifier alone, which then need not look again at what has not changed. */
export function markExamined(inst: Instruction): void {
  inst.isEdited = false;
}
