import type { Block } from "../module/block.js";
import type { Func } from "../module/function.js";

/** A natural loop, structured or not. */
export interface Loop {
  readonly header: Block;
  /** The blocks that branch back to the header. A structured loop has one. */
  readonly latches: readonly Block[];
}

/** The loops whose back edge can be reached, each before the loops inside it. */
export function findLoops(fn: Func): Loop[] {
  const { dominators } = fn;
  const loops: Loop[] = [];
  for (const header of dominators.preorder) {
    if (header.predecessors.length < 2) continue;
    const latches = header.predecessors.filter((from: Block): boolean => dominators.dominates(header, from));
    if (latches.length !== 0) loops.push({ header, latches });
  }
  return loops;
}
