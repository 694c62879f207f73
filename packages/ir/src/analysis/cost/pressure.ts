import { Op } from "../../grammar/generated/enums.js";
import type { Block } from "../../module/block.js";
import type { Func } from "../../module/function.js";
import type { Instruction } from "../../module/instruction.js";
import { Timeline } from "./timeline.js";

/**
 * Roughly how many registers a function's values hold at once. A value lives from its definition to its last use in the
 * function's order, and to the end of any loop that uses it and does not define it. So what one arm of a branch needs
 * lives through the arms before it, as it does on a GPU whenever invocations part.
 */
export class Pressure {
  /** The most at any place. */
  readonly peak: number = 0;
  /** By block index. */
  private readonly peaks: number[];

  /** `registersOf` says how many a value takes. */
  constructor(fn: Func, registersOf: (value: Instruction) => number) {
    const timeline = new Timeline(fn);
    const changes = changesAlong(fn, timeline, registersOf);
    this.peaks = new Array<number>(fn.blockBound).fill(0);
    let [live, place] = [0, 0];
    for (const block of fn.order) {
      let most = live;
      for (const end = timeline.placeOf(block.terminator); place <= end; place++) {
        live += changes[place] as number;
        most = Math.max(most, live);
      }
      this.peaks[block.index] = most;
      this.peak = Math.max(this.peak, most);
    }
    for (const block of fn.order.toReversed()) {
      const { loop } = fn.constructs.around(block);
      if (loop !== null) this.peaks[loop.index] = Math.max(this.at(loop), this.at(block));
    }
  }

  /** The most in a block or, for the header of a structured loop, in the loop. */
  at({ index }: Block): number {
    return this.peaks[index] ?? this.peak;
  }
}

/** How many registers each place takes, less those that it frees. */
function changesAlong(fn: Func, timeline: Timeline, registersOf: (value: Instruction) => number): Float64Array {
  const birthOf = (value: Instruction): number => timeline.placeOf(isPart(value) ? value.arg0 : value);
  const changes = new Float64Array(timeline.length);
  /** By a value's place, the last at which it is needed so far, or 0. */
  const deaths = new Int32Array(timeline.length);
  for (const block of fn.order) {
    for (let user = block.first; user !== null; user = user.next) {
      for (let i = 0; i < user.argCount && !isPart(user); i++) {
        const value = user.arg(i);
        const place = timeline.placeOf(value);
        const birth = place < 0 ? -1 : birthOf(value);
        if (birth < 0) continue;
        const reader = user.op === Op.Phi ? (block.predecessors[i] as Block).terminator : user;
        const known = deaths[place] || birth;
        const death = timeline.loopSince(birth, reader)?.end ?? timeline.placeOf(reader);
        if (death <= known) continue;
        const registers = registersOf(value);
        (changes[known] as number) += registers;
        (changes[death] as number) -= registers;
        deaths[place] = death;
      }
    }
  }
  return changes;
}

/** Drivers keep each part of a value by itself, so a part is there as soon as the whole is, and keeps no other alive. */
function isPart({ op }: Instruction): boolean {
  return op === Op.CompositeExtract;
}
