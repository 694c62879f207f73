import {
  type Block,
  Effect,
  type Effects,
  type Func,
  type Instruction,
  isOp,
  laneCount,
  type Module,
  Op,
  OpClass,
  partCount,
  type Use,
} from "@spirvana/ir";
import { hasUncountedLanes, InstructionNumbers, isPlainData, objectList } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import type { Worklist } from "../../runner/worklist.js";

const ALL: number = -1;
const MOST_PARTS: number = 30;
const UNDEFINED_LANE: number = 0xffffffff;

/**
 * Finds the lanes and members that something reads, and cuts the others off from their sources, which can then die.
 *
 * Demand flows backwards as a bit mask through extracts, inserts, shuffles, constructs, phis and lanewise operations. A
 * mask only grows, so each value is visited at most once for each of its parts. A later round starts from the edited
 * blocks, and follows such values wherever they lead.
 */
export const deadParts: FunctionPass = functionPass("dead-parts", (fn, { effects, worklist }): boolean => {
  const demand = new Demand(fn, effects, worklist);
  let changed = false;
  for (let i = 0; i < demand.tracked.length; i++) {
    const inst = demand.tracked[i] as Instruction;
    const parts = demand.parts.get(inst);
    if (parts === ALL || parts === 0) continue;
    if (inst.op === Op.CompositeInsert) changed = trimInsert(fn.module, inst, parts) || changed;
    else if (inst.op === Op.VectorShuffle) changed = trimShuffle(inst, parts) || changed;
    else if (inst.op === Op.CompositeConstruct) changed = trimConstruct(fn.module, inst, parts) || changed;
  }
  return changed;
});

enum Stage {
  Untracked,
  Tracked,
  /** Its demand has been passed on. Only around a loop can it grow afterwards. */
  Passed,
}

class Demand {
  /** The composites whose demand is passed on. */
  readonly tracked: Instruction[] = objectList();
  /** For each of those, a bit for each part that is read. */
  readonly parts: InstructionNumbers;
  private readonly stages: InstructionNumbers;
  private readonly pending: Instruction[] = objectList();
  private readonly effects: Effects;

  constructor(fn: Func, effects: Effects, worklist: Worklist) {
    this.parts = new InstructionNumbers(fn);
    this.stages = new InstructionNumbers(fn);
    this.effects = effects;
    const { blocks } = fn;
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks[i] as Block;
      if (worklist.has(block)) for (let inst = block.first; inst; inst = inst.next) this.track(inst);
    }
    if (!worklist.isWhole) this.trackNeighbours();
    this.solve();
  }

  private track(inst: Instruction): void {
    if (inst.block === null || !passesDemandOn(inst) || this.stages.get(inst) !== Stage.Untracked) return;
    // An undefined lane would make an operation that promises not to wrap undefined behaviour.
    if (this.effects.of(inst) & Effect.MayTrap) return;
    this.stages.set(inst, Stage.Tracked);
    this.tracked.push(inst);
  }

  /** Users decide a value's demand, and its operands inherit that. */
  private trackNeighbours(): void {
    for (let i = 0; i < this.tracked.length; i++) {
      const inst = this.tracked[i] as Instruction;
      for (let j = 0; j < inst.argCount; j++) this.track(inst.arg(j));
      for (const user of inst.users()) this.track(user);
    }
  }

  private solve(): void {
    let read = 0;
    const readsAll = (user: Instruction): boolean => {
      if (this.stages.get(user) === Stage.Untracked)
        read |= user.op === Op.CompositeExtract ? 1 << user.literal(0) : ALL;
      return read === ALL;
    };
    for (let i = this.tracked.length - 1; i >= 0; i--) {
      const inst = this.tracked[i] as Instruction;
      read = this.parts.get(inst);
      if (read !== ALL) inst.someUser(readsAll);
      this.parts.set(inst, read);
      this.stages.set(inst, Stage.Passed);
      if (read !== 0) this.passOn(inst, read);
    }
    for (let inst = this.pending.pop(); inst !== undefined; inst = this.pending.pop()) {
      this.passOn(inst, this.parts.get(inst));
    }
  }

  private add(value: Instruction, parts: number): void {
    const stage: Stage = this.stages.get(value);
    const known = this.parts.get(value);
    if (stage === Stage.Untracked || (known | parts) === known) return;
    this.parts.set(value, known | parts);
    if (stage === Stage.Passed) this.pending.push(value);
  }

  private passOn(inst: Instruction, parts: number): void {
    if (inst.op === Op.CompositeInsert) {
      const bit = 1 << inst.literal(0);
      if (parts & bit) this.add(inst.arg0, ALL);
      this.add(inst.arg1, inst.literals.length === 1 ? parts & ~bit : parts);
    } else if (inst.op === Op.VectorShuffle) {
      this.add(inst.arg0, lanesPicked(inst, parts, 0));
      this.add(inst.arg1, lanesPicked(inst, parts, 1));
    } else if (inst.op === Op.CompositeConstruct) {
      const isVector = inst.valueType.op === Op.TypeVector;
      for (let i = 0, rest = parts; i < inst.argCount; rest >>= widthOfPiece(inst, i++)) {
        const wanted = rest & ((1 << widthOfPiece(inst, i)) - 1);
        this.add(inst.arg(i), isVector || wanted === 0 ? wanted : ALL);
      }
    } else for (let i = 0; i < inst.argCount; i++) this.add(inst.arg(i), parts);
  }
}

function passesDemandOn(inst: Instruction): boolean {
  const { op, type } = inst;
  if (type === null || type.argCount === 0) return false;
  if ((op === Op.VectorShuffle || op === Op.CompositeConstruct) && inst.someArg(hasUncountedLanes)) return false;
  if (op !== Op.Phi && op !== Op.Select && op !== Op.CompositeInsert && op !== Op.CompositeConstruct) {
    return type.op === Op.TypeVector && (op === Op.VectorShuffle || isOp(op, OpClass.Lanewise));
  }
  return (partCount(type) ?? Infinity) <= MOST_PARTS;
}

/** The lanes of one of a shuffle's operands that end up in the wanted lanes. */
function lanesPicked({ arg0, literals }: Instruction, parts: number, operand: 0 | 1): number {
  const split = laneCount(arg0.valueType);
  let picked = 0;
  for (let lane = 0; lane < literals.length; lane++) {
    const pick = literals[lane] as number;
    if (!(parts & (1 << lane)) || pick === UNDEFINED_LANE) continue;
    const source = pick < split ? 0 : 1;
    if (source === operand) picked |= 1 << (pick - operand * split);
  }
  return picked;
}

/** How many of a construct's parts one of its arguments gives. */
function widthOfPiece(construct: Instruction, index: number): number {
  return construct.valueType.op === Op.TypeVector ? laneCount(construct.arg(index).valueType) : 1;
}

function trimInsert(module: Module, insert: Instruction, parts: number): boolean {
  const bit = 1 << insert.literal(0);
  if (parts & bit) return parts === bit && insert.literals.length === 1 && cut(module, insert.operand(1));
  // A debugger would show the stale value as the variable's, so this is a removal and not a replacement.
  insert.sendUsesTo(insert.arg1);
  insert.remove();
  return true;
}

/** Unwanted lanes repeat a wanted one: translators to other languages cope with that better than with undefined ones. */
function trimShuffle(shuffle: Instruction, parts: number): boolean {
  const first = lanesPicked(shuffle, parts, 0);
  const second = lanesPicked(shuffle, parts, 1);
  if (shuffle.arg0 === shuffle.arg1 || (first !== 0 && second !== 0)) return false;
  const source = shuffle.arg(first === 0 ? 1 : 0);
  const offset = first === 0 ? laneCount(shuffle.arg0.valueType) : 0;
  const picks = shuffle.literals.map((pick: number, lane: number): number => {
    if (!(parts & (1 << lane))) return lane % laneCount(source.valueType);
    return pick === UNDEFINED_LANE ? pick : pick - offset;
  });
  shuffle.rewrite(Op.VectorShuffle, [source, source], picks);
  return true;
}

function trimConstruct(module: Module, construct: Instruction, parts: number): boolean {
  let changed = false;
  for (let i = 0, rest = parts; i < construct.argCount; rest >>= widthOfPiece(construct, i++)) {
    if ((rest & ((1 << widthOfPiece(construct, i)) - 1)) === 0 && cut(module, construct.operand(i))) changed = true;
  }
  return changed;
}

/** Makes an operand undefined, if that lets the instruction that computes it go. */
function cut(module: Module, use: Use): boolean {
  const { value } = use;
  if (value.block === null || !value.hasOneUse || !isPlainData(module, value.valueType)) return false;
  use.set(module.constants.undef(value.valueType));
  return true;
}
