import type { Block } from "@spirvana/ir";
import { isEditedSince } from "@spirvana/ir/internal";

/**
 * The blocks in which a pass may find work. In the first round that is all of them. In a later one it is those that have
 * been edited since the pass last looked, by itself or by another: their code, their edges, or the uses of their values.
 *
 * It only saves time. A pass that ignores it is as right as one that obeys.
 */
export class Worklist {
  private readonly since: number;

  constructor(since: number) {
    this.since = since;
  }

  get isWhole(): boolean {
    return this.since === 0;
  }

  has(block: Block): boolean {
    return isEditedSince(block, this.since);
  }

  hasAny(blocks: readonly Block[]): boolean {
    for (let i = 0; i < blocks.length; i++) if (this.has(blocks[i] as Block)) return true;
    return false;
  }

  /** Whether it has any block of the selection or loop that `header` begins. */
  hasConstruct(header: Block): boolean {
    return this.has(header) || this.hasAny(header.fn.constructs.blocksOf(header));
  }
}

export const EVERY_BLOCK: Worklist = new Worklist(0);
