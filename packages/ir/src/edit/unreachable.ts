import { Op } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import type { Func } from "../module/function.js";
import type { Instruction } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import { branchTo, setIncoming, terminate, unreadValue } from "./edges.js";

/**
 * Deletes the blocks that control cannot reach. Those that a reachable header names stay, but empty: a merge block
 * as `OpUnreachable`, and a continue target as a branch back to its header.
 */
export function removeUnreachableBlocks(fn: Func): boolean {
  const { blocks, dominators } = fn;
  if (dominators.preorder.length === blocks.length) return false;
  const isUnreachable = (block: Block): boolean => !dominators.isReachable(block);
  const kept = new Set<Block>();
  for (let i = 0; i < dominators.preorder.length; i++) {
    const header = dominators.preorder[i] as Block;
    const { merge, continueTarget } = header;
    if (merge === null || !(isUnreachable(merge) || isUnreachable(continueTarget ?? header))) continue;
    if (fn.module.isStructured) for (const block of namedBy(header).filter(isUnreachable)) kept.add(block);
    else header.setMerge(null);
  }

  // The back edge must post-dominate the continue target, so inside a continue construct a dead end is not allowed.
  const constructs = kept.size === 0 ? null : fn.constructs;
  const keepsEdges = (block: Block): boolean =>
    block.continueOf === null && constructs?.around(block).inContinue === true;
  for (const block of kept) {
    if (!keepsEdges(block)) continue;
    for (const next of [...block.successors, ...namedBy(block)]) if (isUnreachable(next)) kept.add(next);
  }

  let changed = false;
  for (const block of kept) changed = hollow(block, keepsEdges(block)) || changed;
  const unneeded = blocks.filter((block: Block): boolean => isUnreachable(block) && !kept.has(block));
  fn.removeBlocks(unneeded);
  return changed || unneeded.length !== 0;
}

function namedBy({ merge, continueTarget }: Block): Block[] {
  return [merge, continueTarget].filter((block): block is Block => block !== null);
}

function hollow(block: Block, keepsEdges: boolean): boolean {
  const { module } = block.fn;
  const { terminator, continueOf } = block;
  let changed = block.first !== terminator;
  while (block.first !== terminator) block.first?.remove();
  if (keepsEdges) {
    if (terminator.argCount !== 0) terminator.setArg(0, module.constants.zero(terminator.arg0.valueType));
  } else if (
    continueOf !== null
      ? terminator.op !== Op.Branch || block.targets[0] !== continueOf
      : terminator.op !== Op.Unreachable
  ) {
    block.setMerge(null);
    if (continueOf !== null) branchTo(block, continueOf);
    else terminate(block, Op.Unreachable, NONE, NONE);
    changed = true;
  }
  for (const next of block.successors) {
    setIncoming(next, block, (phi: Instruction): Instruction => unreadValue(module, phi.valueType));
  }
  return changed;
}
