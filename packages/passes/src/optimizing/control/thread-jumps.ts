import {
  addPhi,
  type Block,
  type Constructs,
  type DominatorTree,
  type Effects,
  type Func,
  type Instruction,
  incoming,
  Motion,
  Op,
  redirect,
  repairStructure,
  SelectionControl,
  setIncoming,
  type Use,
} from "@spirvana/ir";
import { targetWhen } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { placeOf } from "../../shared/values/phis.js";
import { clearFork } from "./clear-fork.js";

/**
 * Where the merge block of an `if` does nothing but branch on what the way into it has settled, sends that way straight
 * on. The structured rules leave two forms: the way on is a break or continue, or two `if`s in a row become one.
 */
export const threadJumps: FunctionPass = functionPass("thread-jumps", (fn, { effects }): boolean => {
  if (!fn.module.isStructured) return false;
  const forks = fn.order.filter(isFork);
  if (forks.length === 0) return false;
  const threader = new Threader(fn, effects);
  let changed = false;
  for (const fork of forks) changed = threader.thread(fork) || changed;
  if (changed) repairStructure(fn);
  return changed;
});

/** The most phis that two `if`s in a row may carry into one. Along a run of them, each is made anew every time. */
const MOST_PHIS: number = 128;

/** Whether a block ends an `if` and may branch on what the way into it has settled. */
function isFork(block: Block): boolean {
  const header = block.mergeOf;
  if (header === null || header.continueTarget !== null || header.terminator.op !== Op.BranchConditional) return false;
  if (block.continueTarget !== null || block.continueOf !== null || block.successors.length !== 2) return false;
  const { op, arg0: condition } = block.terminator;
  if (op !== Op.BranchConditional || block.predecessors.length < 2) return false;
  return condition === header.terminator.arg0 || (condition.op === Op.Phi && condition.block === block);
}

function isBare(block: Block): boolean {
  return block.firstOrdinary === block.terminator;
}

/** The analyses are those from before any edit. The edits only take dominance away from the fork that they touch. */
class Threader {
  private readonly dominators: DominatorTree;
  private readonly constructs: Constructs;
  private readonly motion: Motion;
  private readonly effects: Effects;
  /** For the last blocks of an `if` that two became, the side of its header that they lie on. */
  private readonly sides = new Map<Block, number>();

  constructor(fn: Func, effects: Effects) {
    this.dominators = fn.dominators;
    this.constructs = fn.constructs;
    this.motion = new Motion(fn, effects);
    this.effects = effects;
  }

  thread(fork: Block): boolean {
    if (fork.removed || !isFork(fork) || this.constructs.around(fork).inContinue) return false;
    if (!fork.predecessors.every((from: Block): boolean => this.dominators.isReachable(from))) return false;
    return fork.merge !== null ? this.fuse(fork) : isBare(fork) && this.threadExits(fork);
  }

  private wayOn(fork: Block, from: Block): Block | null {
    const condition = fork.terminator.arg0;
    const value = condition.block === fork ? incoming(condition, from) : condition;
    const header = fork.mergeOf as Block;
    if (value !== header.terminator.arg0) return targetWhen(fork, value);
    return fork.targets[this.sideOf(from, header)] ?? null;
  }

  /** Which way out of a header leads to this last block of its construct, or -1. */
  private sideOf(last: Block, header: Block): number {
    if (last === header) return header.targets.indexOf(header.merge as Block);
    const isWay = (arm: Block): boolean => isPlainArm(arm) && this.dominators.dominates(arm, last);
    return this.sides.get(last) ?? header.targets.findIndex(isWay);
  }

  private threadExits(fork: Block): boolean {
    const { loop, breakable } = this.constructs.around(fork);
    const exit = fork.targets.find((next): boolean => next === breakable?.merge || next === loop?.continueTarget);
    const stay = fork.targets.find((next: Block): boolean => next !== exit) as Block;
    if (exit === undefined || exit.continueTarget !== null || !isPlainArm(stay)) return false;
    const leavers = fork.predecessors.filter(
      (from: Block): boolean => this.wayOn(fork, from) === exit && !from.successors.includes(exit),
    );
    if (leavers.length === 0 || leavers.length === fork.predecessors.length) return false;
    const staysRight = (use: Use): boolean => placeOf(use) === fork || this.dominators.dominates(stay, placeOf(use));
    if (!fork.phis().every((phi: Instruction): boolean => phi.uses().every(staysRight))) return false;
    if (!this.motion.maySkipMergeTo(exit)) return false;
    for (const from of leavers) this.bypass(fork, from, exit);
    return true;
  }

  private fuse(fork: Block): boolean {
    const [header, merge] = [fork.mergeOf as Block, fork.merge as Block];
    const ways = fork.predecessors.map((from: Block): Block | null => this.wayOn(fork, from));
    if (ways.length !== 2 || ways.includes(null) || ways[0] === ways[1] || merge.continueTarget !== null) return false;
    if (header.control[0] !== SelectionControl.None || fork.control[0] !== SelectionControl.None) return false;
    if (
      !fork.predecessors.every(
        (from): boolean => from === header || (from.terminator.op === Op.Branch && from.merge === null),
      )
    )
      return false;
    if (!fork.targets.every((arm: Block): boolean => arm === merge || isPlainArm(arm))) return false;
    if (!merge.predecessors.every((from: Block): boolean => this.dominators.isReachable(from))) return false;
    /** The way by which control came, to be in `place` now, or -1 if it can be either. */
    const wayTo = (place: Block): number =>
      ways.findIndex((arm): boolean =>
        arm === merge ? place === fork : this.dominators.dominates(arm as Block, place),
      );
    const phis = fork.phis();
    const wasBare = isBare(fork);
    if (phis.length > MOST_PHIS || !(wasBare || clearFork(fork, this.dominators, this.effects, this.motion)))
      return false;
    const isEdgeFromFork = (use: Use): boolean => use.user !== fork.terminator && placeOf(use) === fork;
    const later = (phi: Instruction): Use[] =>
      phi.uses().filter((use): boolean => use.user !== fork.terminator && !isEdgeFromFork(use));
    const canServe = (use: Use): boolean => wayTo(placeOf(use)) >= 0 || this.dominators.dominates(merge, placeOf(use));
    if (!phis.every((phi: Instruction): boolean => later(phi).every(canServe))) return !wasBare;

    for (const phi of phis) {
      let joined: Instruction | null = null;
      for (const use of later(phi)) {
        const way = wayTo(placeOf(use));
        if (way < 0 && joined === null) {
          joined = addPhi(merge, phi.valueType, (from: Block): Instruction => phi.arg(wayTo(from)));
          joined.decorations = phi.decorations;
        }
        use.set(way < 0 ? (joined as Instruction) : phi.arg(way));
      }
    }
    const sides = fork.predecessors.map((from: Block): number => this.sideOf(from, header));
    for (const last of merge.predecessors) this.sides.set(last, sides[wayTo(last)] ?? -1);
    for (const [index, way] of ways.entries()) {
      if (way === merge) this.sides.set(fork.predecessors[index] as Block, sides[index] as number);
    }
    for (const [index, from] of fork.predecessors.slice().entries()) this.bypass(fork, from, ways[index] as Block);
    fork.remove();
    header.setMerge(merge);
    return true;
  }

  private bypass(fork: Block, from: Block, target: Block): void {
    const values = new Map<Instruction, Instruction>();
    for (const phi of target.phis()) {
      const value = incoming(phi, fork);
      values.set(phi, value.block === fork ? incoming(value, from) : value);
    }
    redirect(from, fork, target);
    setIncoming(target, from, (phi: Instruction): Instruction => values.get(phi) as Instruction);
  }
}

function isPlainArm(arm: Block): boolean {
  return arm.predecessors.length === 1 && arm.mergeOf === null && arm.continueOf === null;
}
