import { Decoration, FPFastMathMode, Op, StorageClass } from "../grammar/generated/enums.js";
import { type Annotation, sameAnnotation } from "../module/annotations.js";
import type { Block } from "../module/block.js";
import type { Constructs } from "../module/flow/constructs.js";
import type { Func } from "../module/function.js";
import type { Instruction } from "../module/instruction.js";
import { isHandleType, isPointerType } from "../module/types.js";
import { Bearing, bearingOf } from "../opcodes/decorations.js";
import { Effect } from "../opcodes/effect.js";
import type { Effects } from "./effects.js";
import { isFixedAddress, storageOf } from "./pointers.js";
import { needsUniformIndex } from "./uniform-indices.js";

/**
 * Decides whether an instruction may run at another place, or serve for an equal one there, and what then becomes of
 * its decorations. Every pass that moves, merges or speculates asks here, and weighs only the profit itself.
 *
 * The caller sees to it that operands are at hand. Places are judged by the constructs as they were when this was made.
 */
export class Motion {
  private readonly effects: Effects;
  private readonly constructs: Constructs;
  private readonly meetingLoops = new Map<Block, boolean>();

  constructor(fn: Func, effects: Effects) {
    this.effects = effects;
    this.constructs = fn.constructs;
  }

  /** Whether `inst` may run on a path that did not run it. */
  maySpeculate(inst: Instruction): boolean {
    if (inst.type === null || isHandleType(inst.type)) return false;
    if (isPointerType(inst.type)) return isFixedAddress(inst);
    const effects = this.effects.of(inst);
    return inst.op === Op.Load ? effects === Effect.MayTrap && isAlwaysThere(inst.arg0) : effects === Effect.None;
  }

  /** Puts an instruction that may be speculated before `anchor`, without what was true of it only where it stood. */
  speculate(inst: Instruction, anchor: Instruction): void {
    shed(inst, Bearing.Claim);
    this.move(inst, anchor);
  }

  /** Whether the invocations that run `inst` may run it in `to` instead, a block on their way, with whoever is there. */
  mayMove(inst: Instruction, to: Block): boolean {
    const effects = this.effects.of(inst);
    if (effects & (Effect.Subgroup | Effect.Ordered | Effect.Unique) || inst.op === Op.Undef) return false;
    if (isBoundToBlock(inst) || needsUniformIndex(inst)) return false;
    return !(effects & Effect.Derivative) || this.encloses(to, inst.block as Block);
  }

  /** Whether `inst` may change places with instructions that have these effects between them. */
  mayCross(inst: Instruction, crossed: Effect): boolean {
    const effects = this.effects.of(inst);
    if (effects & Effect.Writes) return crossed <= Effect.MayTrap;
    if (effects & Effect.Reads && crossed & (Effect.Writes | Effect.Ordered | Effect.Subgroup)) return false;
    // A demote or a call may end the invocation, or take its neighbours away.
    return !(effects & (Effect.MayTrap | Effect.Derivative) && crossed & Effect.Ordered);
  }

  /** Puts an instruction that may move before `anchor`. Other invocations run it there, who need not agree on it. */
  move(inst: Instruction, anchor: Instruction): void {
    shed(inst, Bearing.Agreement);
    (anchor.block as Block).insert(inst, anchor);
  }

  /** Whether `inst`, which has no effect but to read what does not change, may be run again in a block that it dominates. */
  mayRepeatIn(inst: Instruction, block: Block): boolean {
    const dependsOnOthers = this.effects.of(inst) & Effect.Derivative || needsUniformIndex(inst);
    return !dependsOnOthers || this.encloses(inst.block as Block, block);
  }

  /** Whether a value may serve for an equal one in a block that it dominates. */
  mayServe(earlier: Instruction, later: Instruction): boolean {
    const home = earlier.block as Block;
    const block = later.block as Block;
    if (home === block) return true;
    return !isBoundToBlock(later) && (!(this.effects.of(later) & Effect.Derivative) || this.encloses(home, block));
  }

  /**
   * Whether some invocations may skip a merge block, at which all would have met, on their way to `exit`. A break leads
   * to a merge block of its own, but nothing promises that those who continue meet again before the loop ends.
   */
  maySkipMergeTo(exit: Block): boolean {
    return exit.continueOf === null || !this.needsMeeting(exit.continueOf);
  }

  /**
   * Whether `inner`, which `outer` dominates, lies in every construct that `outer` does. Only then were the invocations
   * that are together in `inner` together in `outer` too: after a loop, those that left it on different trips meet.
   */
  encloses(outer: Block, inner: Block): boolean {
    const header = outer.continueTarget !== null ? outer : this.constructs.around(outer).header;
    return header === null || (header.merge !== null && this.constructs.contains(header, inner));
  }

  private needsMeeting(loop: Block): boolean {
    const needs = this.meetingLoops.get(loop) ?? this.constructs.blocksOf(loop).some(this.dependsOnOthers, this);
    this.meetingLoops.set(loop, needs);
    return needs;
  }

  private dependsOnOthers(block: Block): boolean {
    for (let inst = block.first; inst?.next; inst = inst.next) {
      if (this.effects.of(inst) & (Effect.Derivative | Effect.Subgroup)) return true;
    }
    return false;
  }
}

/** Images and samplers are loaded and combined in the block that uses them. */
export function isBoundToBlock({ type }: Instruction): boolean {
  return type !== null && isHandleType(type);
}

/** A descriptor need not be bound unless it is read, so only inputs and push constants qualify. */
function isAlwaysThere(pointer: Instruction): boolean {
  if (pointer.op !== Op.Variable && !isFixedAddress(pointer)) return false;
  return storageOf(pointer) === StorageClass.Input || storageOf(pointer) === StorageClass.PushConstant;
}

/**
 * Whether decorations let a value stand in for an equal one. It may lack what the other claims or allows, so full
 * precision may stand in for relaxed, but may not claim or allow more.
 */
export function mayStandFor(standIn: Instruction, other: Instruction): boolean {
  return standIn.decorations === other.decorations || allowsNoMore(standIn, other);
}

function allowsNoMore(standIn: Instruction, other: Instruction): boolean {
  const isExact = standIn.decorations.some(forbidsFastMath);
  const isShared = (annotation: Annotation, { decorations }: Instruction): boolean =>
    (isExact && annotation.kind === Decoration.FPFastMathMode) ||
    decorations.some((twin: Annotation): boolean => sameAnnotation(annotation, twin));
  return (
    standIn.decorations.every((each): boolean => isShared(each, other)) &&
    other.decorations.every((each): boolean => bearingOf(each.kind) !== Bearing.Meaning || isShared(each, standIn))
  );
}

function forbidsFastMath({ kind, literals }: Annotation): boolean {
  return kind === Decoration.FPFastMathMode && literals[0] === FPFastMathMode.None;
}

/** The decorations of `part` that hold for an instruction which does its work and more, as a load of a whole vector does. */
export function decorationsOfWhole({ decorations }: Instruction): readonly Annotation[] {
  return decorations.filter(({ kind }: Annotation): boolean => bearingOf(kind) < Bearing.Claim);
}

function shed(inst: Instruction, bearing: Bearing): void {
  if (inst.decorations.length === 0) return;
  inst.decorations = inst.decorations.filter(({ kind }: Annotation): boolean => bearingOf(kind) !== bearing);
}
