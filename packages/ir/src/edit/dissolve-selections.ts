import { Op, SelectionControl } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import type { Constructs } from "../module/flow/constructs.js";
import type { Func } from "../module/function.js";
import { NONE } from "../module/lists.js";

/**
 * Takes away the selections that select nothing: a decided branch, a switch with only a default, and a branch one of
 * whose ways is a break or continue. Where the merge block is still the target of an early exit, the branch that makes
 * that exit becomes its header; where that cannot be, the switch stays.
 */
export function dissolveSelections(fn: Func): boolean {
  const { order, constructs } = fn;
  const nest = new Nest(constructs);
  let changed = false;
  for (let at = order.length - 1; at >= 0; at--) {
    const header = order[at] as Block;
    if (header.merge !== null && header.continueTarget === null && selectsNothing(header, constructs)) {
      changed = dissolve(header, nest) || changed;
    }
  }
  return changed;
}

function selectsNothing(header: Block, constructs: Constructs): boolean {
  if (header.targets.length === 1) return true;
  if (header.terminator.op === Op.Switch || header.control[0] !== SelectionControl.None) return false;
  const { loop, breakable } = constructs.around(header);
  return header.targets.some(
    (next: Block): boolean => next === breakable?.merge || next === loop?.merge || next === loop?.continueTarget,
  );
}

/** The nesting that the function had, corrected for the constructs that have gone since. */
class Nest {
  readonly constructs: Constructs;
  /** Headers that handed their merge block on. What was inside them still counts as nested. */
  readonly handedOn = new Set<Block>();

  constructor(constructs: Constructs) {
    this.constructs = constructs;
  }

  /** The header that governs how a block may branch: the block itself if it is one. */
  governorOf(block: Block): Block | null {
    return block.merge !== null ? block : this.ownerOf(block);
  }

  ownerOf(block: Block): Block | null {
    let { header } = this.constructs.around(block);
    while (header !== null && header.merge === null && !this.handedOn.has(header))
      header = this.constructs.around(header).header;
    return header;
  }
}

function dissolve(header: Block, nest: Nest): boolean {
  const merge = header.merge as Block;
  const { constructs } = nest;
  let firstExit: Block | null = null;
  let nested: Block | null = null;
  const { predecessors } = merge;
  for (let i = 0; i < predecessors.length; i++) {
    const from = predecessors[i] as Block;
    if (from === header || !constructs.contains(header, from)) continue;
    const governor = nest.governorOf(from);
    if (governor !== header) {
      if (nested !== null && nested !== governor) return false;
      nested = governor;
    } else if (from.successors.length > 1 && (firstExit === null || constructs.precedes(from, firstExit)))
      firstExit = from;
  }
  if (
    nested !== null &&
    !(canTakeOver(nested, header, nest) && (firstExit === null || constructs.precedes(nested, firstExit)))
  ) {
    return false;
  }
  header.setMerge(null);
  if (header.terminator.op === Op.Switch) header.terminator.rewrite(Op.Branch, NONE);
  const heir = nested ?? firstExit;
  if (heir !== null) {
    heir.setMerge(merge, null, nested?.control);
    nest.handedOn.add(header);
  }
  return true;
}

/** `if (c) { ...; break; } rest` can be `if (c) ... else rest` when only one straight way leads on to the rest. */
function canTakeOver(inner: Block, header: Block, nest: Nest): boolean {
  if (inner.merge === null || inner.continueTarget !== null || inner.terminator.op !== Op.BranchConditional)
    return false;
  if (nest.ownerOf(inner) !== header) return false;
  const { predecessors, continueTarget } = inner.merge;
  if (continueTarget !== null || predecessors.length > 1) return false;
  return predecessors.every((from: Block): boolean => from === inner || from.terminator.op === Op.Branch);
}
