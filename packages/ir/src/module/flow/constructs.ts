import { Op } from "../../grammar/generated/enums.js";
import type { Block } from "../block.js";
import type { Func } from "../function.js";

/** The constructs around a block. A header is outside its own construct. Blocks that lie alike share one. */
export interface Nesting {
  /** The header of the innermost construct. */
  readonly header: Block | null;
  /** The header of the innermost loop. */
  readonly loop: Block | null;
  /** The header of the innermost loop or switch: the construct that a break leaves. */
  readonly breakable: Block | null;
  /** Whether the block is in the continue construct of any loop. */
  readonly inContinue: boolean;
  readonly depth: number;
}

const OUTERMOST: Nesting = { header: null, loop: null, breakable: null, inContinue: false, depth: 0 };

/** How a shader's selections and loops nest, as they were when this was built. A kernel has none. */
export class Constructs {
  /** The depth of the most deeply nested block. */
  readonly maxDepth: number;
  private readonly order: readonly Block[];
  // By block index.
  private readonly nestings: Nesting[];
  private readonly positions: number[];

  constructor(fn: Func) {
    this.order = fn.order;
    this.nestings = new Array<Nesting>(fn.blockBound).fill(OUTERMOST);
    this.positions = new Array<number>(fn.blockBound).fill(-1);
    let current = OUTERMOST;
    let maxDepth = 0;
    const count = fn.module.isStructured ? this.order.length : 0;
    for (let position = 0; position < count; position++) {
      const block = this.order[position] as Block;
      if (block.mergeOf !== null && this.positions[block.mergeOf.index] !== -1) current = this.around(block.mergeOf);
      if (block.continueOf !== null && block.continueOf !== block && this.positions[block.continueOf.index] !== -1) {
        current = enter(block.continueOf, this.around(block.continueOf), true);
      }
      this.nestings[block.index] = current;
      this.positions[block.index] = position;
      if (block.merge !== null) current = enter(block, current, block.continueTarget === block);
      if (current.depth > maxDepth) maxDepth = current.depth;
    }
    this.maxDepth = maxDepth;
  }

  around(block: Block): Nesting {
    return this.nestings[block.index] ?? OUTERMOST;
  }

  /** @internal The header of the innermost loop of a block. A header is in its own. */
  loopThatRuns(block: Block): Block | null {
    return block.continueTarget !== null ? block : this.around(block).loop;
  }

  /** The blocks of a construct in order: its header first, and its merge block left out. */
  blocksOf(header: Block): Block[] {
    return this.order.slice(this.positions[header.index], this.positions[(header.merge as Block).index]);
  }

  /** Whether `first` comes before `second` in the function's `order`. */
  precedes(first: Block, second: Block): boolean {
    return (this.positions[first.index] as number) < (this.positions[second.index] as number);
  }

  /** Whether `block` is `header` or lies in its construct. */
  contains(header: Block, block: Block): boolean {
    const position = this.positions[block.index] ?? -1;
    const end = this.positions[(header.merge as Block).index] ?? -1;
    return position >= (this.positions[header.index] as number) && position < end;
  }
}

function enter(header: Block, outer: Nesting, isContinue: boolean): Nesting {
  const isLoop = header.continueTarget !== null;
  return {
    header,
    loop: isLoop ? header : outer.loop,
    breakable: isLoop || header.terminator.op === Op.Switch ? header : outer.breakable,
    inContinue: outer.inContinue || isContinue,
    depth: outer.depth + 1,
  };
}
