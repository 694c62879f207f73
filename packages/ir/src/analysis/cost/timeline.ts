import type { Block } from "../../module/block.js";
import type { Func } from "../../module/function.js";
import type { Instruction } from "../../module/instruction.js";
import { InstructionNumbers } from "../../module/side-tables.js";

/** The places from one to another, both included. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A loop, from its header to the block that branches back. */
interface LoopSpan extends Span {
  readonly outer: LoopSpan | null;
}

/** A function's instructions, numbered in its order, in which only the back edge of a loop leads to an earlier place. */
export class Timeline {
  readonly length: number = 0;
  /** Counted from 1. */
  private readonly places: InstructionNumbers;
  /** By block index, the innermost. */
  private readonly loops: (LoopSpan | null)[];

  constructor(fn: Func) {
    this.places = new InstructionNumbers(fn);
    for (const block of fn.order) {
      for (let inst = block.first; inst !== null; inst = inst.next) this.places.set(inst, ++this.length);
    }
    this.loops = new Array<LoopSpan | null>(fn.blockBound).fill(null);
    let loop: LoopSpan | null = null;
    for (const block of fn.order) {
      const start = this.placeOf(block.first as Instruction);
      while (loop !== null && loop.end < start) loop = loop.outer;
      let end = -1;
      for (const { terminator } of block.predecessors) end = Math.max(end, this.placeOf(terminator));
      if (end >= start) loop = { start, end, outer: loop };
      this.loops[block.index] = loop;
    }
  }

  /** -1 for what is in none of the function's blocks. */
  placeOf(inst: Instruction): number {
    return this.places.get(inst) - 1;
  }

  /** The outermost loop around `inst` that starts after a place. What `inst` needs from there must last through it. */
  loopSince(place: number, inst: Instruction): Span | null {
    let found: LoopSpan | null = null;
    for (let loop = this.loops[(inst.block as Block).index]; loop && loop.start > place; loop = loop.outer)
      found = loop;
    return found;
  }
}
