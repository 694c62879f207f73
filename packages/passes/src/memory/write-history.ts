import { type Block, type DominatorTree, type Func, type Instruction, Op } from "@spirvana/ir";
import { type Aliasing, EVERYWHERE, type Regions } from "./aliasing.js";

/** A point at which memory may change: an instruction, or a join that stands for all the writes on the ways to it. */
export interface Write {
  readonly earlier: Write | null;
  readonly regions: Regions;
  /** Where a plain store wrote. */
  readonly pointer: Instruction | null;
}

/** Bounds each look back, which keeps a function with many loads and stores linear. */
const MOST_STEPS: number = 96;
/** Each round carries writes out of one more level of loops, or of many. */
const MOST_ROUNDS: number = 8;

/** The writes between the entry and the point that a walk down the dominator tree has reached, latest first. */
export class WriteHistory {
  latest: Write | null = null;
  private readonly aliasing: Aliasing;
  private readonly dominators: DominatorTree;
  // By block index.
  private readonly atEnd: (Write | null)[];
  private readonly beforeJoin: Regions[];

  constructor(fn: Func, dominators: DominatorTree, aliasing: Aliasing) {
    this.aliasing = aliasing;
    this.dominators = dominators;
    this.atEnd = new Array<Write | null>(fn.blockBound).fill(null);
    this.beforeJoin = new Array<Regions>(fn.blockBound).fill(0);
    if (dominators.preorder.length > 1) this.summarizeJoins(fn);
  }

  enter(block: Block): void {
    const parent = this.dominators.parent(block);
    this.latest = parent && (this.atEnd[parent.index] as Write | null);
    this.add(this.beforeJoin[block.index] as Regions, null);
  }

  leave(block: Block): void {
    this.atEnd[block.index] = this.latest;
  }

  pass(inst: Instruction): void {
    const regions = this.aliasing.changedBy(inst);
    const isPlainStore = inst.op === Op.Store && regions === this.aliasing.regionsOf(inst.arg(0));
    this.add(regions, isPlainStore ? inst.arg(0) : null);
  }

  /** Whether what `pointer` points at is as it was when `since` was the latest write. */
  isUnchanged(pointer: Instruction, since: Write | null): boolean {
    const regions = this.aliasing.regionsOf(pointer);
    let write = this.latest;
    for (let steps = 0; write && write !== since && steps < MOST_STEPS; steps++, write = write.earlier) {
      if (write.regions & regions && (!write.pointer || this.aliasing.mayOverlap(write.pointer, pointer))) return false;
    }
    return write === since;
  }

  private add(regions: Regions, pointer: Instruction | null): void {
    if (regions !== 0) this.latest = { earlier: this.latest, regions, pointer };
  }

  /** A join's summary covers the blocks from its immediate dominator down to each predecessor, and their summaries. */
  private summarizeJoins(fn: Func): void {
    const { dominators, beforeJoin } = this;
    const written = new Array<Regions>(fn.blockBound).fill(0);
    const joins: Block[] = [];
    let anywhere = 0;
    for (const block of dominators.preorder) {
      let regions = 0;
      for (let inst = block.first; inst; inst = inst.next) regions |= this.aliasing.changedBy(inst);
      written[block.index] = regions;
      anywhere |= regions;
      if (block.predecessors.length > 1) joins.push(block);
    }
    for (let round = 0, changed = anywhere !== 0; changed; round++, joins.reverse()) {
      if (round === MOST_ROUNDS) {
        for (const join of joins) beforeJoin[join.index] = EVERYWHERE;
        return;
      }
      changed = false;
      for (const join of joins) {
        const end = dominators.parent(join);
        const seen = fn.module.newMark();
        let regions = 0;
        for (const from of join.predecessors) {
          let block: Block | null = from;
          for (; block && block !== end && block.mark !== seen; block = dominators.parent(block)) {
            block.mark = seen;
            regions |= (written[block.index] as Regions) | (beforeJoin[block.index] as Regions);
          }
        }
        changed ||= regions !== beforeJoin[join.index];
        beforeJoin[join.index] = regions;
      }
    }
  }
}
