import { Op } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import { literalWords, scalarBits } from "../module/constant-values.js";
import { type Instruction, sameWords } from "../module/instruction.js";
import { branchTo, terminate } from "./edges.js";

/** Where a block's conditional branch or switch leads when its operand is `value`; null unless that is a constant. */
export function targetWhen(block: Block, value: Instruction): Block | null {
  const bits = scalarBits(value);
  if (bits === undefined) return null;
  const { targets, terminator } = block;
  if (terminator.op === Op.BranchConditional) return targets[bits ? 0 : 1] as Block;
  const words = literalWords(value.valueType, bits);
  for (let i = 1; i < targets.length; i++) {
    if (sameWords(words, terminator.literals.slice((i - 1) * words.length, i * words.length)))
      return targets[i] as Block;
  }
  return targets[0] as Block;
}

/**
 * Drops every edge of a conditional branch or switch but the one to `target`, and says whether it did. It declines
 * where a structured rule needs an edge.
 *
 * `repairStructure` must follow: until then unreachable blocks stay, and a selection's header may end in a plain branch.
 */
export function decideBranch(block: Block, target: Block): boolean {
  const { module } = block.fn;
  if (!module.isStructured) {
    if (block.continueTarget === null) block.setMerge(null);
    branchTo(block, target);
    return true;
  }
  if (block.terminator.op === Op.Switch) {
    if (block.targets.length === 1 || hasTangledFallThrough(block)) return false;
    terminate(block, Op.Switch, [module.constants.zero(block.terminator.arg0.valueType)], [target]);
    return true;
  }
  // A loop needs its back edge even if that is never taken; `repairStructure` dissolves such a loop whole.
  if (block.successors.some((next): boolean => next !== target && isBackEdge(block, next))) return false;
  branchTo(block, target);
  return true;
}

/** A conditional back edge is the only branch that can lead both to a loop's header and to its merge block. */
function isBackEdge(from: Block, to: Block): boolean {
  return to.continueTarget !== null && from.successors.includes(to.merge as Block);
}

/** Without the switch, a case that is fallen into by anything but one plain branch would be an unstructured join. */
function hasTangledFallThrough(header: Block): boolean {
  return header.successors.some((entry: Block): boolean => {
    if (entry === header.merge || entry.predecessors.length === 1) return false;
    const others = entry.predecessors.filter((from: Block): boolean => from !== header);
    const mostOthers = entry.continueTarget !== null ? 2 : 1;
    return others.length > mostOthers || (entry.continueTarget === null && others[0]?.terminator.op !== Op.Branch);
  });
}
