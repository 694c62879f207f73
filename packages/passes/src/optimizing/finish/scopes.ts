import { type Block, ImageOperands, type Instruction, isOp, type Motion, Op, OpClass } from "@spirvana/ir";
import { isBoundToBlock, isFixedAddress } from "@spirvana/ir/internal";
import { imageOperand } from "../../shared/image-operands.js";
import { canRecompute } from "../../shared/values/restore-dominance.js";
import { copyBefore } from "./copies.js";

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

/**
 * naga carries a plain value out of the construct that makes it, unless that is what an atomic applies or the number of a
 * texel's sample. Those read a copy, for which it does.
 */
export function copyIntoScope(user: Instruction, motion: Motion): boolean {
  const isAtomicUpdate = isOp(user.op, OpClass.Atomic) && user.type !== null && user.argCount === 4;
  const value = isAtomicUpdate
    ? user.arg(3)
    : isOp(user.op, OpClass.ReadsTexels) && imageOperand(user, ImageOperands.Sample);
  if (!value || value.block === null || isInScope(value.block, user.block as Block, motion)) return false;
  user.setArg(user.args().lastIndexOf(value), copyBefore(user, value));
  return true;
}

/** A continue construct is a scope apart from its loop's body. */
export function isInScope(home: Block, block: Block, motion: Motion): boolean {
  const { constructs } = home.fn;
  const { loop, inContinue } = constructs.around(home);
  const entersContinue = !inContinue && loop !== null && !constructs.precedes(block, loop.continueTarget as Block);
  return !entersContinue && motion.encloses(home, block);
}
