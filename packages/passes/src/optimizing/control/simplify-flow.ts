import { type Block, decideBranch, type Func, Op, repairStructure, terminate } from "@spirvana/ir";
import { bypassBlock, joinWithSuccessor, targetWhen } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";

/** An inner construct must go before the one around it is seen to be empty, so depth costs rounds. */
const MOST_ROUNDS: number = 8;

/** Removes the blocks and constructs that decide nothing, and joins blocks that follow each other. */
export const simplifyFlow: FunctionPass = functionPass("simplify-flow", (fn): boolean => {
  let rounds = 0;
  for (; rounds < MOST_ROUNDS && (rounds === 0 || fn.entry.successors.length !== 0); rounds++) {
    let changed = false;
    const { order } = fn;
    for (let i = 0; i < order.length; i++) {
      const block = order[i] as Block;
      if (!block.removed && (bypassBlock(block) || simplifyBranch(block))) changed = true;
    }
    changed = repairStructure(fn) || changed;
    if (!joinAll(fn) && !changed) break;
  }
  return rounds !== 0;
});

/** Only joins blocks that follow each other. */
export const joinBlocks: FunctionPass = functionPass("join-blocks", joinAll);

function joinAll(fn: Func): boolean {
  let changed = false;
  const { order } = fn;
  for (let i = 0; i < order.length; i++) {
    const block = order[i] as Block;
    while (!block.removed && joinWithSuccessor(block)) changed = true;
  }
  return changed;
}

function simplifyBranch(block: Block): boolean {
  const { targets, successors, terminator } = block;
  if (targets.length < 2) return false;
  const target = successors.length === 1 ? successors[0] : targetWhen(block, terminator.arg0);
  if (target) return decideBranch(block, target);
  return terminator.op === Op.Switch && dropDefaultCases(block);
}

/** A case that leads where the default does need not be listed, unless the order of the list shows a fall-through. */
function dropDefaultCases(block: Block): boolean {
  const { targets, terminator } = block;
  const fallback = targets[0] as Block;
  if (targets.lastIndexOf(fallback) === 0 || (fallback !== block.merge && hasFallThrough(block))) return false;
  const wordsPerCase = terminator.literals.length / (targets.length - 1);
  const literals = terminator.literals.filter(
    (_, at): boolean => targets[1 + Math.floor(at / wordsPerCase)] !== fallback,
  );
  const cases = targets.filter((target: Block): boolean => target !== fallback);
  terminate(block, Op.Switch, terminator.args(), [fallback, ...cases], literals);
  return true;
}

function hasFallThrough({ successors, merge }: Block): boolean {
  return successors.some((entry: Block): boolean => entry !== merge && entry.predecessors.length > 1);
}
