import { Op } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import type { Constructs } from "../module/flow/constructs.js";
import type { Func } from "../module/function.js";
import { splitBlock } from "./blocks.js";
import { targetWhen } from "./decide.js";
import { branchTo, makeBreakable } from "./edges.js";

/** Turns each loop that never takes its back edge into a switch with only a default, which its breaks leave alike. */
export function dissolveLoops(fn: Func): boolean {
  const headers = fn.order.filter((block: Block): boolean => block.continueTarget !== null);
  if (headers.length === 0) return false;
  const { constructs, dominators } = fn;
  const plans: { header: Block; latch: Block; exit: Block }[] = [];
  for (let i = 0; i < headers.length; i++) {
    const header = headers[i] as Block;
    const merge = header.merge as Block;
    const latch = header.predecessors.find((from: Block): boolean => constructs.contains(header, from));
    if (latch === undefined || !dominators.isReachable(header) || !areDirectExits(constructs, header, merge)) continue;
    const continueTarget = header.continueTarget as Block;
    if (!dominators.isReachable(continueTarget)) {
      // Inside a continue construct unreachable blocks keep their edges, and those that lead here need their target.
      if (latch.predecessors.length === 0) plans.push({ header, latch, exit: merge });
    } else if (latch.terminator.argCount !== 0 && targetWhen(latch, latch.terminator.arg0) === merge) {
      if (isReachedInLine(constructs, header)) plans.push({ header, latch, exit: merge });
      else if (merge.predecessors.length === 1 && areDirectExits(constructs, header, continueTarget)) {
        plans.push({ header, latch, exit: continueTarget });
      }
    }
  }
  for (const { header, latch, exit } of plans) {
    const merge = header.merge as Block;
    header.setMerge(null);
    // One that cannot be reached may still be the merge block of an endless loop in the continue construct.
    if (latch.successors.includes(merge)) branchTo(latch, merge);
    else latch.remove();
    if (header.terminator.op !== Op.Branch || header.targets[0] !== exit) splitBlock(header.terminator);
    makeBreakable(header, exit);
  }
  return plans.length !== 0;
}

/** Whether every branch to `exit` from inside the loop would still be legal as a break from a switch. */
export function areDirectExits(constructs: Constructs, header: Block, exit: Block): boolean {
  return exit.predecessors.every(
    (from: Block): boolean =>
      from === header ||
      !constructs.contains(header, from) ||
      (constructs.around(from).breakable === header && from.terminator.op !== Op.Switch),
  );
}

/** Whether the loop's continue target simply follows its body, with no `continue` that skips to it. */
export function isReachedInLine(constructs: Constructs, header: Block): boolean {
  const target = header.continueTarget as Block;
  if (target === header) return true;
  const [from] = target.predecessors;
  if (from === undefined || target.predecessors.length !== 1) return false;
  if (from !== header && (from.merge !== null || constructs.around(from).header !== header)) return false;
  return from.successors.every((next: Block): boolean => next === target || next === header.merge);
}
