import {
  type Block,
  type Constructs,
  type DominatorTree,
  type Effects,
  type Func,
  type Instruction,
  Motion,
  Op,
} from "@spirvana/ir";
import { isFixedAddress } from "@spirvana/ir/internal";
import { costOf } from "../../shared/values/speculation.js";

/** How many of a value's uses are looked at to see whether it outlives a loop. */
const MOST_USES: number = 16;

/** Decides whether a value may and should serve for an equal one in a later block. */
export class Reuse {
  private readonly motion: Motion;
  private readonly dominators: DominatorTree;
  private readonly constructs: Constructs;
  /** By block index, the header of the loop that ended last before the block. */
  private readonly lastLoops: (Block | null)[] | null = null;

  constructor(fn: Func, effects: Effects) {
    this.motion = new Motion(fn, effects);
    this.dominators = fn.dominators;
    this.constructs = fn.constructs;
    if (!fn.module.isStructured) return;
    let last: Block | null = null;
    const { order } = fn;
    for (let at = 0; at < order.length; at++) {
      const block = order[at] as Block;
      if (block.mergeOf?.continueTarget) last = block.mergeOf;
      if (last === null) continue;
      this.lastLoops ??= new Array<Block | null>(fn.blockBound).fill(null);
      this.lastLoops[block.index] = last;
    }
  }

  /** Says whether `earlier` can take the place of `inst`, after moving it up if that is all it takes. */
  reach(earlier: Instruction, inst: Instruction): boolean {
    const block = inst.block as Block;
    let home = earlier.block as Block;
    if (this.dominators.dominates(home, block)) {
      return this.motion.mayServe(earlier, inst) && !this.wouldStretch(earlier, inst);
    }
    if (!takesNoRegister(inst) || !this.motion.maySpeculate(earlier)) return false;
    while (!this.dominators.dominates(home, block)) home = this.dominators.parent(home) as Block;
    // Once a branch is decided, a value can be used beyond the blocks that it dominated when the tree was built.
    const source = earlier.arg0.block;
    if (source !== null && !this.dominators.dominates(source, home)) return false;
    this.motion.speculate(earlier, home.terminator);
    return true;
  }

  /** Whether a value that is cheap to have again would hold a register through a loop, and free none. */
  private wouldStretch(earlier: Instruction, inst: Instruction): boolean {
    const loop = this.lastLoops?.[(inst.block as Block).index];
    if (!loop || !this.constructs.precedes(earlier.block as Block, loop) || takesNoRegister(inst)) return false;
    if (inst.op !== Op.Load && costOf(inst) > 1) return false;
    if (this.isUsedFrom(loop, earlier, inst)) return false;
    return inst.everyArg(
      (value): boolean => value.block === null || takesNoRegister(value) || this.isUsedFrom(loop, value, inst),
    );
  }

  private isUsedFrom(loop: Block, value: Instruction, except: Instruction): boolean {
    let count = 0;
    return value.someUser(
      (user): boolean =>
        ++count > MOST_USES || (user !== except && !this.constructs.precedes(user.block as Block, loop)),
    );
  }
}

/** An address that is a constant, or another name for part of a value. */
function takesNoRegister(inst: Instruction): boolean {
  return inst.op === Op.CompositeExtract || isFixedAddress(inst);
}
