import {
  addPhi,
  type Block,
  branchTo,
  type Instruction,
  LoopControl,
  type Module,
  Op,
  SelectionControl,
  splitBlock,
  terminate,
} from "@spirvana/ir";
import { interpose, unreadValue } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";
import { addBlock, Builder } from "../builder.js";
import { isWellDefined } from "./definedness.js";
import { hiddenZero } from "./opaque.js";
import { isMovable } from "./operands.js";
import { addDiamond, branchAlways, canSplitAt, endsOfRuns, isolate, leaveLoopHeader, type Region } from "./regions.js";
import { blockOf, functionOf, type Transformation } from "./transformation.js";

export const splitBlockAt: Transformation = {
  appliesTo: canSplitAt,
  apply: (inst) => void splitBlock(inst),
};

/** Where the code after a selection begins, if `inst` opens one that can only be left for there. */
function endOfSelection(inst: Instruction): Instruction | undefined {
  const header = blockOf(inst);
  const { fn, merge } = header;
  if (inst.next || !merge || header.continueTarget || merge.continueTarget || merge.continueOf) return undefined;
  if (!fn.module.isStructured || !fn.dominators.isReachable(merge)) return undefined;
  const staysInside = (next: Block): boolean => next === merge || fn.constructs.contains(header, next);
  const isClosed = fn.constructs.blocksOf(header).every(({ successors }): boolean => successors.every(staysInside));
  return isClosed && canSplitAt(merge.firstOrdinary) ? merge.firstOrdinary : undefined;
}

/** A few instructions from `start` on, with the selection that follows them if there is one. */
function regionFrom(start: Instruction, random: Random): Region {
  leaveLoopHeader(start);
  const ends = endsOfRuns(start, (): boolean => true);
  return isolate(start, (random.chance(0.7) && endOfSelection(ends.at(-1) as Instruction)) || random.pick(ends));
}

/** Runs a region once, as a loop that ends by a break, by a hidden condition or by counting to one. */
export const singleTripLoop: Transformation = {
  appliesTo: canSplitAt,
  apply(inst, random, module) {
    const mayBreak = !functionOf(inst).constructs.around(blockOf(inst)).inContinue && !blockOf(inst).continueTarget;
    const { before, first, last, after } = regionFrom(inst, random);
    const form = random.pick(mayBreak ? ["break", "hidden", "counted"] : ["hidden", "counted"]);
    const isOneBlock = form !== "break" && first === last && random.chance(0.5);
    const header = isOneBlock ? first : interpose(first, [before]);
    const latch = isOneBlock ? first : addBlock(first.fn);
    header.setMerge(after, latch);
    if (form === "break") return branchTo(latch, header);
    if (!isOneBlock) branchTo(last, latch);
    if (form === "hidden") return branchAlways(latch, after, header, random);
    const b = new Builder(latch.terminator);
    const counter = addPhi(header, b.uint, (): Instruction => b.number(b.uint, 0));
    const next = b.with(Op.IAdd, counter, 1);
    terminate(
      latch,
      Op.BranchConditional,
      [b.compare(Op.ULessThan, next, module.constants.scalar(b.uint, 1))],
      [header, after],
    );
    counter.setArg(1, next);
  },
};

/** Asks for a loop to be unrolled, if it has no hint yet. */
export const markUnroll: Transformation = {
  appliesTo: (inst) => !inst.next && !!blockOf(inst).continueTarget && !blockOf(inst).control[0],
  apply(inst) {
    const header = blockOf(inst);
    header.setMerge(header.merge, header.continueTarget, [LoopControl.Unroll]);
  },
};

export const wrapInSwitch: Transformation = {
  appliesTo: canSplitAt,
  apply(inst, random) {
    const { before, first, after } = regionFrom(inst, random);
    const b = new Builder(before.terminator);
    terminate(before, Op.Switch, [random.chance(0.5) ? hiddenZero(b, random) : b.number(b.uint, 0)], [first]);
    before.setMerge(after);
  },
};

export const wrapInSelection: Transformation = {
  appliesTo: (inst, module) => inst.next !== null && mayBeSkipped(inst, module) && canSplitAt(inst),
  apply(inst, random, module) {
    leaveLoopHeader(inst);
    const ends = endsOfRuns(inst, (next: Instruction): boolean => mayBeSkipped(next, module));
    const { before, first, after } = isolate(inst, random.pick(ends));
    branchAlways(before, first, after, random);
    before.setMerge(after);
    for (const value of first.instructions()) {
      const outside = value.users().filter((user: Instruction): boolean => user.block !== first);
      if (outside.length === 0) continue;
      const phi = addPhi(
        after,
        value.valueType,
        (from): Instruction => (from === first ? value : unreadValue(module, value.valueType)),
      );
      for (const user of outside) for (const use of user.operands()) if (use.value === value) use.set(phi);
    }
  },
};

/** Whether a phi can carry the instruction's result. */
function mayBeSkipped(inst: Instruction, module: Module): boolean {
  return !inst.isUsed || isMovable(module, inst);
}

function isSelection(inst: Instruction): boolean {
  return inst.op === Op.BranchConditional && blockOf(inst).merge !== null && !blockOf(inst).continueTarget;
}

/** A switch takes over the breaks inside it, so there must be none but a loop's. */
export const branchAsSwitch: Transformation = {
  appliesTo(inst, module) {
    if (!isSelection(inst) || !module.isStructured) return false;
    const header = blockOf(inst);
    const { constructs } = header.fn;
    const { breakable, loop } = constructs.around(header);
    const isOwnArm = (arm: Block): boolean =>
      arm === header.merge || (constructs.contains(header, arm) && arm.predecessors.length === 1);
    return breakable === loop && header.successors.length === 2 && header.targets.every(isOwnArm);
  },
  apply(inst, random) {
    const header = blockOf(inst);
    const [whenTrue, whenFalse] = header.targets as [Block, Block];
    const b = new Builder(inst);
    const [yes, no] = random.shuffled([0, 1, 7, 0x80000000, 0xffffffff]) as [number, number];
    const selector = b.emit(Op.Select, b.uint, [inst.arg0, b.number(b.uint, yes), b.number(b.uint, no)]);
    if (random.chance(0.5)) terminate(header, Op.Switch, [selector], [whenFalse, whenTrue], [yes]);
    else terminate(header, Op.Switch, [selector], [whenTrue, whenTrue, whenFalse], [yes, no]);
    header.setMerge(header.merge, null, [SelectionControl.None]);
  },
};

export const negateBranch: Transformation = {
  appliesTo: (inst) => inst.op === Op.BranchConditional,
  apply(inst) {
    const negated = new Builder(inst).op(Op.LogicalNot, inst.arg0);
    terminate(blockOf(inst), inst.op, [negated], blockOf(inst).targets.toReversed(), inst.literals.toReversed());
  },
};

/** A select passes poison on, but a branch on it is undefined behaviour. */
export const selectAsBranch: Transformation = {
  appliesTo: (inst, module) =>
    inst.op === Op.Select &&
    inst.arg0.valueType.op === Op.TypeBool &&
    isMovable(module, inst) &&
    isWellDefined(inst.arg0) &&
    canSplitAt(inst),
  apply(inst) {
    const { header, arms, merge } = addDiamond(inst);
    terminate(header, Op.BranchConditional, [inst.arg0], arms);
    inst.rewrite(
      Op.Phi,
      merge.predecessors.map((from: Block): Instruction => inst.arg(1 + arms.indexOf(from))),
    );
  },
};

/** Lists the blocks in any order that keeps each after its dominator. */
export const reorderBlocks: Transformation = {
  appliesTo(inst) {
    const { entry, blocks, dominators } = functionOf(inst);
    const isFork = (block: Block): boolean => block.successors.length > 1;
    return (
      inst === entry.last && blocks.length > 3 && blocks.some(isFork) && dominators.preorder.length === blocks.length
    );
  },
  apply(inst, random) {
    const fn = functionOf(inst);
    const children = new Map<Block | null, Block[]>();
    for (const block of fn.dominators.preorder) {
      const parent = fn.dominators.parent(block);
      if (!children.get(parent)?.push(block)) children.set(parent, [block]);
    }
    const order: Block[] = [];
    for (const ready = [fn.entry]; ready.length !== 0; ) {
      const block = ready.splice(random.below(ready.length), 1)[0] as Block;
      order.push(block);
      ready.push(...(children.get(block) ?? []));
    }
    fn.arrange(order);
  },
};
