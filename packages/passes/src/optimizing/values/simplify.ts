import type { Folder } from "@spirvana/fold";
import {
  type Block,
  type DominatorTree,
  decideBranch,
  Effect,
  type Effects,
  type Func,
  type Instruction,
  isConstant,
  isOp,
  type Module,
  Op,
  OpClass,
  removeUnreachableBlocks,
  repairStructure,
} from "@spirvana/ir";
import { InstructionNumbers, isEdited, markExamined, objectList, targetWhen } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass, type PassContext } from "../../runner/pass.js";
import { forwardValue } from "../../shared/values/forward.js";
import { replaceTrivialPhis } from "../../shared/values/phis.js";
import { isUnused, removeUnused } from "../../shared/values/unused.js";
import { KnownConditions } from "./known-conditions.js";
import { KnownContents } from "./known-contents.js";
import { Reuse } from "./reuse.js";
import { hashOf, ValueTable } from "./value-table.js";

/** The jobs of the simplifier, so that a flag can ask for one alone. */
interface Jobs {
  /** `moves` collapses extracts, inserts, shuffles and access chains; `all` evaluates and applies algebra too. */
  readonly fold?: "moves" | "all";
  /** Reuses an equal value from the same block, or from any that dominates. */
  readonly number?: "block" | "function";
  /** Answers loads from earlier loads and stores. */
  readonly forward?: boolean;
  /** Decides branches on constants and on conditions that are settled. */
  readonly decide?: boolean;
}

/** Rules only move toward canonical forms, so this is a backstop for those that users add. */
const MOST_STEPS: number = 256;

/**
 * Simplifies each instruction once, in dominator order, so that its operands are final when it is reached: it folds,
 * numbers values, forwards loads and decides branches, and each of those feeds the others within the one walk.
 *
 * What a step leaves unused goes at once. Blocks that a decided branch cuts off are skipped, then removed.
 */
export const simplify: FunctionPass = simplifier("simplify", {
  fold: "all",
  number: "function",
  forward: true,
  decide: true,
});

/** The part of `simplify` that evaluates constants and applies the algebraic rules. */
export const fold: FunctionPass = simplifier("fold", { fold: "all" });

/** The part of `simplify` that collapses access chains, extracts, inserts and shuffles. */
export const collapseMoves: FunctionPass = simplifier("collapse-moves", { fold: "moves" });

/** The part of `simplify` that decides branches. */
export const decideBranches: FunctionPass = simplifier("decide-branches", { decide: true });

/** The part of `simplify` that reuses equal values and loads. */
export const reuseValues: FunctionPass = simplifier("number-values", { number: "function", forward: true });

/** The part of `simplify` that reuses equal values within a block. */
export const reuseInBlock: FunctionPass = simplifier("number-values", { number: "block" });

function simplifier(name: string, jobs: Jobs): FunctionPass {
  return functionPass(name, (fn, context): boolean => new Simplifier(fn, context, jobs).run());
}

/** How many instructions deep rules look, the root included. */
const RULE_REACH: number = 4;

class Simplifier {
  private readonly fn: Func;
  private readonly module: Module;
  private readonly jobs: Jobs;
  private readonly effects: Effects;
  private readonly folder: Folder;
  private readonly dominators: DominatorTree;
  private readonly values: ValueTable;
  private readonly conditions: KnownConditions;
  private readonly contents: KnownContents | null;
  /** By block index: whether every edge into it has gone. */
  private readonly isCutOff: boolean[];
  private readonly phis: Instruction[] = objectList();
  private readonly oldArgs: Instruction[] = objectList();
  private readonly reuse: Reuse;
  /** How much further rules reach from the nearest edit. Null on the first walk, which tries everything. */
  private readonly reachLeft: InstructionNumbers | null;
  private changed: boolean = false;
  private hasDecided: boolean = false;

  constructor(fn: Func, context: PassContext, jobs: Jobs) {
    this.fn = fn;
    this.module = fn.module;
    this.jobs = jobs;
    this.effects = context.effects;
    this.folder = context.folder;
    this.changed = removeUnreachableBlocks(fn);
    this.dominators = fn.dominators;
    this.values = new ValueTable(fn.size);
    this.conditions = new KnownConditions(this.dominators);
    this.contents = jobs.forward ? new KnownContents(fn, this.dominators, this.effects) : null;
    this.reuse = new Reuse(fn, this.effects);
    this.reachLeft = context.worklist.isWhole ? null : new InstructionNumbers(fn);
    this.isCutOff = new Array<boolean>(fn.blockBound);
  }

  run(): boolean {
    this.folder.enter(this.fn);
    const { preorder } = this.dominators;
    for (let i = 0; i < preorder.length; i++) {
      const block = preorder[i] as Block;
      if (this.hasDecided && block !== this.fn.entry && !this.isEntered(block)) this.isCutOff[block.index] = true;
      else this.visitBlock(block);
    }
    if (this.hasDecided && repairStructure(this.fn)) this.changed = true;
    return replaceTrivialPhis(this.module, this.phis) || this.changed;
  }

  private isEntered(block: Block): boolean {
    const { predecessors } = block;
    for (let i = 0; i < predecessors.length; i++) {
      const from = predecessors[i] as Block;
      if (this.mayRun(from) && !this.dominators.dominates(block, from)) return true;
    }
    return false;
  }

  private mayRun(block: Block): boolean {
    return this.isCutOff[block.index] !== true && this.dominators.isReachable(block);
  }

  private visitBlock(block: Block): void {
    const { terminator } = block;
    if (this.jobs.decide) this.conditions.enter(block);
    this.contents?.history.enter(block);
    for (let inst = block.first as Instruction; inst !== terminator; ) {
      const end = inst.next as Instruction;
      if (inst.op === Op.Phi) this.visitPhi(inst, block);
      else for (let steps = 0; inst !== end; steps++) inst = this.visit(inst, steps < MOST_STEPS);
      inst = end;
    }
    this.contents?.history.leave(block);
    if (this.jobs.decide && block.targets.length > 1) this.visitBranch(block);
  }

  /** Returns the instruction to visit next, which is an earlier one if a step made any. */
  private visit(inst: Instruction, mayFold: boolean): Instruction {
    const next = inst.next as Instruction;
    const { oldArgs, module } = this;
    const firstNewId = module.idBound;
    const { argCount, arg0, arg1 } = inst;
    const args = argCount > 2 ? inst.args() : null;
    if (isUnused(this.effects, inst) || (inst.op === Op.Store && this.contents?.holdsAlready(inst))) inst.remove();
    else {
      const result = (mayFold ? this.fold(inst) : null) ?? this.recall(inst);
      if (result === null) return next;
      if (result !== inst) forwardValue(module, inst, result);
    }
    this.changed = true;
    if (args === null && argCount > 0) oldArgs.push(arg0);
    if (argCount === 2) oldArgs.push(arg1);
    removeUnused(this.effects, args ?? oldArgs);
    let resume = inst.removed ? next : inst;
    while (resume.previous !== null && resume.previous.id >= firstNewId) resume = resume.previous;
    return resume;
  }

  private fold(inst: Instruction): Instruction | null {
    const { fold, decide } = this.jobs;
    if (inst.op >= Op.LogicalEqual && inst.op <= Op.Select && decide && fold && this.settleOperands(inst)) return inst;
    return (fold === "all" ? this.isNearAnEdit(inst) : fold && isOp(inst.op, OpClass.Move | OpClass.Chain))
      ? this.folder.fold(inst)
      : null;
  }

  /** On a later walk, a rule can newly match only within its reach of an edit. */
  private isNearAnEdit(inst: Instruction): boolean {
    const { reachLeft } = this;
    let reach = isEdited(inst) ? RULE_REACH : 0;
    markExamined(inst);
    if (reachLeft === null) return true;
    for (let i = 0; i < inst.argCount; i++) {
      const value = inst.arg(i);
      if (value.block === null) continue;
      const left = isEdited(value) ? RULE_REACH : reachLeft.get(value);
      if (left > reach + 1) reach = left - 1;
    }
    reachLeft.set(inst, reach);
    return reach > 0;
  }

  /** The value that `inst` repeats, or `inst` if it was rewritten to read from one. */
  private recall(inst: Instruction): Instruction | null {
    const effects = this.effects.of(inst);
    if (!(effects & Effect.NotRepeatable)) {
      return this.jobs.number && inst.type !== null ? this.number(inst, this.jobs.number === "block") : null;
    }
    if (this.contents === null) return null;
    if (inst.op === Op.Load && !(effects & Effect.Ordered)) return this.contents.load(inst);
    if (effects & (Effect.Writes | Effect.Ordered | Effect.Subgroup)) this.contents.write(inst, effects);
    return null;
  }

  private number(inst: Instruction, withinBlock: boolean): Instruction | null {
    const hash = hashOf(inst);
    const earlier = this.values.find(inst, hash);
    if (earlier !== null && (earlier.block === inst.block || (!withinBlock && this.reuse.reach(earlier, inst))))
      return earlier;
    this.values.record(inst, hash);
    return null;
  }

  private settleOperands(inst: Instruction): boolean {
    let settled = false;
    for (let i = 0; i < inst.argCount; i++) {
      const value = this.conditions.valueOf(inst.arg(i), inst.block as Block);
      if (value === undefined || isConstant(inst.arg(i))) continue;
      inst.setArg(i, this.module.constants.bool(value));
      settled = true;
    }
    return settled;
  }

  private visitPhi(phi: Instruction, block: Block): void {
    const value = this.valueOfPhi(phi, block) ?? (this.jobs.number ? this.number(phi, true) : null);
    if (value !== null) {
      forwardValue(this.module, phi, value);
      this.changed = true;
    } else this.phis.push(phi);
    markExamined(phi);
  }

  /** An undefined value may be any other that is at hand and is not poison. */
  private valueOfPhi(phi: Instruction, block: Block): Instruction | null {
    let sole: Instruction | null = null;
    let undef: Instruction | null = null;
    for (let i = 0; i < phi.argCount; i++) {
      const value = phi.arg(i);
      if (value === phi || value === sole || !this.mayRun(block.predecessors[i] as Block)) continue;
      if (value.op === Op.Undef) undef = value;
      else if (sole !== null) return null;
      else sole = value;
    }
    // An `OpUndef` that stands in a block need not dominate the phi.
    if (sole === null) return undef?.block ? this.module.constants.undef(phi.valueType) : undef;
    if (undef === null) return sole;
    const home = sole.block;
    const isAtHand = home === null || (home !== block && this.dominators.dominates(home, block));
    return isAtHand && this.folder.isNeverPoison(sole) ? sole : null;
  }

  private visitBranch(block: Block): void {
    const { terminator } = block;
    const condition = terminator.arg0;
    if (condition.op === Op.LogicalNot) {
      terminator.rewrite(Op.BranchConditional, [condition.arg0], terminator.literals.toReversed());
      block.setTargets(block.targets.toReversed());
      this.changed = true;
    }
    if (terminator.op === Op.BranchConditional && this.settleOperands(terminator)) this.changed = true;
    const target = targetWhen(block, terminator.arg0);
    // A back edge that is never taken cannot be dropped here, but the repair then dissolves its loop.
    if (target !== null) this.hasDecided = true;
    if (target !== null && decideBranch(block, target)) this.changed = true;
    removeUnused(this.effects, [condition]);
  }
}
