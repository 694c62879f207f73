import type { Block } from "../module/block.js";
import type { Func } from "../module/function.js";
import { reversePostorder } from "./order.js";

const UNREACHABLE: number = -1;

/**
 * Which blocks dominate which. One sweep over the function's order finds that unless a loop has several entries; then it
 * sweeps until nothing changes.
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
    this.parents = new Array<Block | null>(fn.blockBound).fill(null);
    this.starts = new Array<number>(fn.blockBound).fill(UNREACHABLE);
    this.ends = new Array<number>(fn.blockBound).fill(UNREACHABLE);
    const quick = new Sweeper(fn, fn.order, structural);
    quick.sweep();
    this.preorder = this.number(quick);
    if (quick.skipped.every(([from, to]): boolean => !this.isReachable(from) || this.dominates(to, from))) return;
    const full = new Sweeper(fn, reversePostorder(fn, structural), structural);
    while (full.sweep());
    this.preorder = this.number(full);
  }

  isReachable(block: Block): boolean {
    return this.position(block) !== UNREACHABLE;
  }

  /** The block's place in `preorder`, or -1. */
  position({ index }: Block): number {
    return index < this.starts.length ? (this.starts[index] as number) : UNREACHABLE;
  }

  /** The immediate dominator; null for the entry and for unreachable blocks. */
  parent({ index }: Block): Block | null {
    return index < this.parents.length ? (this.parents[index] as Block | null) : null;
  }

  /** A reachable block dominates itself. An unreachable one neither dominates nor is dominated. */
  dominates(outer: Block, inner: Block): boolean {
    const start = this.position(outer);
    const position = this.position(inner);
    return start !== UNREACHABLE && position >= start && position < (this.ends[outer.index] as number);
  }

  private number({ order, parentAt }: Sweeper): Block[] {
    const { parents, starts, ends } = this;
    const sizes = new Array<number>(order.length).fill(1);
    for (let at = order.length - 1; at > 0; at--) {
      const parent = parentAt[at] as number;
      if (parent !== UNREACHABLE) (sizes[parent] as number) += sizes[at] as number;
    }
    const preorder = order.slice(0, sizes[0]);
    // `ends` grows as each child claims the next stretch of its parent's range.
    for (let at = 0; at < order.length; at++) {
      if (parentAt[at] === UNREACHABLE) continue;
      const block = order[at] as Block;
      let start = 0;
      if (at !== 0) {
        const parent = order[parentAt[at] as number] as Block;
        parents[block.index] = parent;
        start = ends[parent.index] as number;
        ends[parent.index] = start + (sizes[at] as number);
      }
      starts[block.index] = start;
      ends[block.index] = start + 1;
      preorder[start] = block;
    }
    return preorder;
  }
}

/** Makes each block's immediate dominator the common ancestor of the predecessors that are placed so far. */
class Sweeper {
  readonly order: readonly Block[];
  /** By position in `order`, that of the immediate dominator. */
  readonly parentAt: number[];
  /** The edges whose source was not placed when they were met. If all are back edges, they could change nothing. */
  readonly skipped: [from: Block, to: Block][] = [];
  private readonly positions: number[];
  private readonly structural: boolean;

  constructor(fn: Func, order: readonly Block[], structural: boolean) {
    this.order = order;
    this.structural = structural;
    this.positions = new Array<number>(fn.blockBound).fill(UNREACHABLE);
    for (let at = 0; at < order.length; at++) this.positions[(order[at] as Block).index] = at;
    this.parentAt = new Array<number>(order.length).fill(UNREACHABLE);
    if (order.length !== 0) this.parentAt[0] = 0;
  }

  sweep(): boolean {
    const { order, parentAt } = this;
    let changed = false;
    for (let at = 1; at < order.length; at++) {
      const block = order[at] as Block;
      const { predecessors, mergeOf, continueOf } = block;
      let parent = UNREACHABLE;
      // Later predecessors tend to be deeper. Starting there climbs a long run of breaks once, not once for each.
      for (let i = predecessors.length - 1; i >= 0; i--) parent = this.meet(parent, predecessors[i] as Block, block);
      if (this.structural && mergeOf) parent = this.meet(parent, mergeOf, block);
      if (this.structural && continueOf) parent = this.meet(parent, continueOf, block);
      if (parentAt[at] !== parent) changed = true;
      parentAt[at] = parent;
    }
    return changed;
  }

  private meet(known: number, source: Block, target: Block): number {
    const { parentAt } = this;
    let other = this.positions[source.index] as number;
    if (other === UNREACHABLE || parentAt[other] === UNREACHABLE) {
      this.skipped.push([source, target]);
      return known;
    }
    if (known === UNREACHABLE) return other;
    let common = known;
    while (common !== other) {
      if (common > other) common = parentAt[common] as number;
      else other = parentAt[other] as number;
    }
    return common;
  }
}
