import { type Block, BlockSet, type DominatorTree, type Func, type Instruction, Op } from "@spirvana/ir";
import { type Aliasing, EVERYWHERE, type Regions } from "../../shared/memory/aliasing.js";

/** A point at which memory may change: an instruction, or the label of a join for all the writes on the ways to it. */
export interface Write {
  readonly earlier: Write | null;
  readonly place: Instruction;
  /** Worked out when first needed, since most are never looked at. */
  regions: Regions;
}

const NOT_YET: Regions = -1;

/** Bounds each look back, which keeps a function with many loads and stores linear. */
const MOST_STEPS: number = 96;
/** Each round carries writes out of one more level of loops, or of many. */
const MOST_ROUNDS: number = 8;

/** The writes between the entry and the point that a walk down the dominator tree has reached, latest first. */
export class WriteHistory {
  latest: Write | null = null;
  private readonly fn: Func;
  private readonly aliasing: Aliasing;
  private readonly dominators: DominatorTree;
  // By block index.
  private readonly atEnd: (Write | null)[];
  private beforeJoin: Regions[] | null = null;

  constructor(fn: Func, dominators: DominatorTree, aliasing: Aliasing) {
    this.fn = fn;
    this.aliasing = aliasing;
    this.dominators = dominators;
    this.atEnd = new Array<Write | null>(fn.blockBound).fill(null);
  }

  enter(block: Block): void {
    const parent = this.dominators.parent(block);
    this.latest = parent && (this.atEnd[parent.index] as Write | null);
    if (isJoin(block, parent)) this.pass(block.label);
  }

  leave(block: Block): void {
    this.atEnd[block.index] = this.latest;
  }

  pass(place: Instruction): void {
    this.latest = { earlier: this.latest, place, regions: NOT_YET };
  }

  /** Whether what `pointer` points at is as it was when `since` was the latest write. */
  isUnchanged(pointer: Instruction, since: Write | null): boolean {
    const { aliasing } = this;
    const regions = aliasing.regionsOf(pointer);
    let write = this.latest;
    for (let steps = 0; write !== null && write !== since && steps < MOST_STEPS; steps++, write = write.earlier) {
      const { place } = write;
      if (write.regions === NOT_YET) write.regions = this.regionsAt(place);
      if (write.regions & regions && aliasing.mayChange(place, pointer)) return false;
    }
    return write === since;
  }

  private regionsAt(place: Instruction): Regions {
    if (place.op !== Op.Label) return this.aliasing.changedBy(place);
    this.beforeJoin ??= this.summarizeJoins();
    return this.beforeJoin[(place.block as Block).index] as Regions;
  }

  /** A join's summary covers the blocks from its immediate dominator down to each predecessor, and their summaries. */
  private summarizeJoins(): Regions[] {
    const { fn, dominators } = this;
    const beforeJoin = new Array<Regions>(fn.blockBound).fill(0);
    const written = new Array<Regions>(fn.blockBound).fill(0);
    const joins: Block[] = [];
    const seen = new BlockSet(fn);
    let anywhere = 0;
    for (let i = 0; i < dominators.preorder.length; i++) {
      const block = dominators.preorder[i] as Block;
      let regions = 0;
      for (let inst = block.first; inst !== null; inst = inst.next) regions |= this.aliasing.changedBy(inst);
      written[block.index] = regions;
      anywhere |= regions;
      if (isJoin(block, dominators.parent(block))) joins.push(block);
    }
    for (let round = 0, changed = anywhere !== 0; changed; round++, joins.reverse()) {
      if (round === MOST_ROUNDS) return beforeJoin.fill(EVERYWHERE);
      changed = false;
      for (let i = 0; i < joins.length; i++) {
        const join = joins[i] as Block;
        const end = dominators.parent(join);
        seen.clear();
        let regions = 0;
        const { predecessors } = join;
        for (let j = 0; j < predecessors.length; j++) {
          const from = predecessors[j] as Block;
          let block: Block | null = from;
          for (; block !== null && block !== end && seen.add(block); block = dominators.parent(block)) {
            regions |= (written[block.index] as Regions) | (beforeJoin[block.index] as Regions);
          }
        }
        changed ||= regions !== beforeJoin[join.index];
        beforeJoin[join.index] = regions;
      }
    }
    return beforeJoin;
  }
}

/** A block that has lost edges since the dominators were found may have one predecessor that is not its parent. */
function isJoin({ predecessors }: Block, parent: Block | null): boolean {
  return predecessors.length > 1 || (predecessors.length === 1 && predecessors[0] !== parent);
}
