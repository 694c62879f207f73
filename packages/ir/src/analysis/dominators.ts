import type { Block } from "../module/block.js";
import type { Func } from "../module/function.js";
import { reversePostorder } from "./order.js";

const UNREACHABLE: number = -1;

/**
 * Which blocks dominate which, found by iterating over reverse postorder until nothing changes.
 *
 * It describes the function as it was when built. A block added since counts as unreachable.
 */
export class DominatorTree {
  /** The reachable blocks, each directly before those it dominates and, back edges aside, after its predecessors. */
  readonly preorder: readonly Block[];
  // By block index.
  private readonly parents: (Block | null)[];
  private readonly starts: number[];
  private readonly ends: number[];

  /** With `structural`, edges from a header to its merge block and continue target count too. */
  constructor(fn: Func, structural: boolean = false) {
    const order = reversePostorder(fn, structural);
    const parentAt = immediateDominators(order, fn.blockBound, structural);
    const sizes = new Array<number>(order.length).fill(1);
    for (let at = order.length - 1; at > 0; at--) (sizes[parentAt[at] as number] as number) += sizes[at] as number;

    const preorder = order.slice();
    this.parents = new Array<Block | null>(fn.blockBound).fill(null);
    this.starts = new Array<number>(fn.blockBound).fill(UNREACHABLE);
    this.ends = new Array<number>(fn.blockBound).fill(UNREACHABLE);
    // `ends` grows as each child claims the next stretch of its parent's range.
    for (let at = 0; at < order.length; at++) {
      const block = order[at] as Block;
      let start = 0;
      if (at !== 0) {
        const parent = order[parentAt[at] as number] as Block;
        this.parents[block.index] = parent;
        start = this.ends[parent.index] as number;
        this.ends[parent.index] = start + (sizes[at] as number);
      }
      this.starts[block.index] = start;
      this.ends[block.index] = start + 1;
      preorder[start] = block;
    }
    this.preorder = preorder;
  }

  isReachable(block: Block): boolean {
    return this.position(block) !== UNREACHABLE;
  }

  /** The block's place in `preorder`, or -1. */
  position(block: Block): number {
    return this.starts[block.index] ?? UNREACHABLE;
  }

  /** The immediate dominator; null for the entry and for unreachable blocks. */
  parent(block: Block): Block | null {
    return this.parents[block.index] ?? null;
  }

  /** A reachable block dominates itself. An unreachable one neither dominates nor is dominated. */
  dominates(outer: Block, inner: Block): boolean {
    const position = this.position(inner);
    return position >= 0 && position >= this.position(outer) && position < (this.ends[outer.index] ?? UNREACHABLE);
  }
}

/** For each position in `order`, the position of that block's immediate dominator. */
function immediateDominators(order: readonly Block[], blockBound: number, structural: boolean): number[] {
  const positions = new Array<number>(blockBound).fill(UNREACHABLE);
  for (let at = 0; at < order.length; at++) positions[(order[at] as Block).index] = at;
  const parents = new Array<number>(order.length).fill(UNREACHABLE);
  parents[0] = 0;

  const meet = (known: number, source: Block | null): number => {
    let other = source ? (positions[source.index] as number) : UNREACHABLE;
    if (other === UNREACHABLE || parents[other] === UNREACHABLE) return known;
    if (known === UNREACHABLE) return other;
    let common = known;
    while (common !== other) {
      if (common > other) common = parents[common] as number;
      else other = parents[other] as number;
    }
    return common;
  };

  const hasRetreatingEdge = order.some((block: Block, at: number): boolean =>
    block.successors.some((next: Block): boolean => (positions[next.index] as number) <= at),
  );
  for (let changed = true; changed; changed &&= hasRetreatingEdge) {
    changed = false;
    for (let at = 1; at < order.length; at++) {
      const block = order[at] as Block;
      let parent = UNREACHABLE;
      // Later predecessors tend to be deeper. Starting there climbs a long run of breaks once, not once for each.
      for (let i = block.predecessors.length - 1; i >= 0; i--) parent = meet(parent, block.predecessors[i] as Block);
      if (structural) parent = meet(meet(parent, block.mergeOf), block.continueOf);
      if (parents[at] !== parent) changed = true;
      parents[at] = parent;
    }
  }
  return parents;
}
