import { type Block, type Instruction, type Motion, Op } from "@spirvana/ir";
import { isBoundToBlock, isFixedAddress } from "@spirvana/ir/internal";
import { canRecompute } from "../../shared/values/restore-dominance.js";

/**
 * Makes an image, a sampler or a pointer again wherever it is used out of its scope. The specification wants the first
 * two in the block that uses them. A translator declares a value inside the construct that makes it, and has no variable
 * in which to carry a pointer out.
 */
export function keepInScope(value: Instruction, motion: Motion): boolean {
  const isBound = isBoundToBlock(value);
  if (!isBound && value.type?.op !== Op.TypePointer) return false;
  const home = value.block as Block;
  const { fn } = home;
  let copies: Map<Block, Instruction> | null = null;
  for (const use of value.uses()) {
    const block = use.user.block as Block;
    if (block === home || use.user.op === Op.Phi || (!isBound && isInScope(home, block, motion))) continue;
    if (isFixedAddress(value)) {
      motion.speculate(value, fn.entry.terminator);
      return true;
    }
    if (!canRecompute(value)) return false;
    copies ??= new Map();
    if (!copies.has(block)) copies.set(block, block.insert(fn.module.copy(value), block.firstOrdinary));
    use.set(copies.get(block) as Instruction);
  }
  if (copies !== null && !value.isUsed) value.remove();
  return copies !== null;
}

/** A continue construct is a scope apart from its loop's body. */
function isInScope(home: Block, block: Block, motion: Motion): boolean {
  const { constructs } = home.fn;
  const { loop, inContinue } = constructs.around(home);
  const entersContinue = !inContinue && loop !== null && !constructs.precedes(block, loop.continueTarget as Block);
  return !entersContinue && motion.encloses(home, block);
}
