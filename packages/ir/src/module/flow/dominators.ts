import type { Block } from "../block.js";
import type { Func } from "../function.js";
import { NONE, zeros } from "../lists.js";
import { reversePostorder } from "./order.js";

/** What is kept of each block, by its index: these places in `preorder`, counted from 1 so that 0 can mean none. */
enum Field {
  Own,
  /** Just past the blocks that it dominates. */
  End,
  Parent,
  Count,
}

/**
 * Which blocks dominate which. One sweep over the function's order finds that unless a loop has several entries; then it
 * sweeps until nothing changes.
 *
 * It describes the function as it was when built. A block added since counts as unreachable.
 */
export class DominatorTree {
  /** The reachable blocks, each directly before those it dominates and, back edges aside, after its predecessors. */
  readonly preorder: readonly Block[];
  private readonly bound: number;
  private readonly fields: Int32Array;

  /** With `structural`, edges from a header to its merge block and continue target count too. */
  constructor(fn: Func, structural: boolean = false) {
    this.bound = fn.blockBound;
    this.fields = zeros(Field.Count * fn.blockBound);
    const quick = new Sweeper(fn, fn.order, structural);
    quick.sweep();
    this.preorder = this.number(quick);
    if (this.areBackEdges(quick.skipped)) return;
    const full = new Sweeper(fn, reversePostorder(fn, structural), structural);
    while (full.sweep());
    this.preorder = this.number(full);
  }

  isReachable(block: Block): boolean {
    const { index } = block;
    return index < this.bound && this.fields[Field.Count * index] !== 0;
  }

  /** The block's place in `preorder`, or -1. */
  position({ index }: Block): number {
    return index < this.bound ? (this.fields[Field.Count * index] as number) - 1 : -1;
  }

  /** The immediate dominator; null for the entry and for unreachable blocks. */
  parent({ index }: Block): Block | null {
    const place = index < this.bound ? (this.fields[Field.Count * index + Field.Parent] as number) : 0;
    return place === 0 ? null : (this.preorder[place - 1] as Block);
  }

  /** A reachable block dominates itself. An unreachable one neither dominates nor is dominated. */
  dominates(outer: Block, inner: Block): boolean {
    const { bound, fields } = this;
    if (outer.index >= bound || inner.index >= bound) return false;
    const place = fields[Field.Count * inner.index] as number;
    const at = Field.Count * outer.index;
    return place >= (fields[at] as number) && place < (fields[at + Field.End] as number);
  }

  private areBackEdges(ends: readonly Block[]): boolean {
    for (let i = 0; i < ends.length; i += 2) {
      const from = ends[i] as Block;
      if (this.isReachable(from) && !this.dominates(ends[i + 1] as Block, from)) return false;
    }
    return true;
  }

  private number({ order, table }: Sweeper): Block[] {
    const { fields } = this;
    const count = order.length;
    // Beside each block's parent goes the number of blocks below it.
    for (let at = count; at > 1; at--) {
      const parent = table[2 * at] as number;
      if (parent !== 0) (table[2 * parent + 1] as number) += (table[2 * at + 1] as number) + 1;
    }
    const preorder = order.slice(0, (table[3] as number) + 1);
    // `End` grows as each child claims the next stretch of its parent's range.
    for (let at = 1; at <= count; at++) {
      const parent = table[2 * at] as number;
      if (parent === 0) continue;
      const block = order[at - 1] as Block;
      const own = Field.Count * block.index;
      let place = 1;
      if (at !== 1) {
        const above = Field.Count * (order[parent - 1] as Block).index;
        place = fields[above + Field.End] as number;
        fields[above + Field.End] = place + (table[2 * at + 1] as number) + 1;
        fields[own + Field.Parent] = fields[above] as number;
      }
      fields[own] = place;
      fields[own + Field.End] = place + 1;
      preorder[place - 1] = block;
    }
    return preorder;
  }
}

/** Makes each block's immediate dominator the common ancestor of the predecessors that are placed so far. */
class Sweeper {
  readonly order: readonly Block[];
  /**
   * At twice a block's place in `order`, counted from 1, that of its immediate dominator or 0. From `places` on, each
   * block's place by its index.
   */
  readonly table: Int32Array;
  /** The two ends of each edge whose source was not placed when it was met. Back edges could change nothing. */
  readonly skipped: Block[] = NONE.slice();
  private readonly places: number;
  private readonly structural: boolean;

  constructor(fn: Func, order: readonly Block[], structural: boolean) {
    const places = 2 * order.length + 4;
    const table = zeros(places + fn.blockBound);
    for (let i = 0; i < order.length; i++) table[places + (order[i] as Block).index] = i + 1;
    table[2] = 1;
    this.order = order;
    this.table = table;
    this.places = places;
    this.structural = structural;
  }

  sweep(): boolean {
    const { order, table, structural } = this;
    let changed = false;
    for (let at = 2; at <= order.length; at++) {
      const block = order[at - 1] as Block;
      const { predecessors } = block;
      let parent = 0;
      // Later predecessors tend to be deeper. Starting there climbs a long run of breaks once, not once for each.
      for (let i = predecessors.length - 1; i >= 0; i--) parent = this.meet(parent, predecessors[i] as Block, block);
      if (structural && block.mergeOf !== null) parent = this.meet(parent, block.mergeOf, block);
      if (structural && block.continueOf !== null) parent = this.meet(parent, block.continueOf, block);
      if (table[2 * at] !== parent) changed = true;
      table[2 * at] = parent;
    }
    return changed;
  }

  private meet(known: number, source: Block, target: Block): number {
    const { table } = this;
    let other = table[this.places + source.index] as number;
    if (table[2 * other] === 0) {
      this.skipped.push(source, target);
      return known;
    }
    if (known === 0) return other;
    let common = known;
    while (common !== other) {
      if (common > other) common = table[2 * common] as number;
      else other = table[2 * other] as number;
    }
    return common;
  }
}
