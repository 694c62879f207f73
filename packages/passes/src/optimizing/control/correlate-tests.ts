import type { Folder } from "@spirvana/fold";
import {
  type Block,
  builderBefore,
  Capability,
  Decoration,
  type DominatorTree,
  decorationOf,
  type Func,
  hasDecoration,
  type Instruction,
  InstructionMap,
  Op,
  pointeeOf,
} from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import {
  type BoundsTest,
  isIndex,
  isUnsignedOrder,
  MOST_LIMIT,
  MOST_OFFSET,
  type Outcomes,
  settle,
  stepOf,
} from "../../shared/values/bounds-tests.js";

/**
 * Finds the bounds checks that one earlier check decides. After `if (i + 3 <= n)`, each of
 * `if (i < n) a = p[i++]; if (i < n) b = p[i++]; ...` has the outcome of the first, whether or not the sum wrapped. They
 * become that one test, their indices become `i + 1` and so on, and `thread-jumps` makes one `if` of them.
 *
 * One walk works out each index twice, as a base plus a constant: for when that first test holds, and for when it fails.
 */
export const correlateTests: FunctionPass = functionPass("correlate-tests", (fn, { folder, worklist }): boolean => {
  const isPromising = (block: Block): boolean => worklist.has(block) && testsChosenIndex(block);
  if (!fn.module.isStructured || !fn.order.some(isPromising)) return false;
  folder.enter(fn);
  return new Correlator(fn, folder).run();
});

/** Whether a block branches on an index that an earlier branch picked, or on two tests of which one may imply the other. */
function testsChosenIndex({ terminator }: Block): boolean {
  if (terminator.op !== Op.BranchConditional) return false;
  const condition = terminator.arg0;
  if (isJunction(condition)) return isUnsignedOrder(condition.arg0) && condition.args().slice(1).some(isUnsignedOrder);
  const isChosen = ({ op, block }: Instruction): boolean =>
    op === Op.Select || (op === Op.Phi && block?.continueTarget === null);
  return isUnsignedOrder(condition) && condition.someArg((each): boolean => isChosen(stepOf(each) ? each.arg0 : each));
}

function isJunction({ op, valueType }: Instruction): boolean {
  return (op === Op.Select || op === Op.LogicalAnd || op === Op.LogicalOr) && valueType.op === Op.TypeBool;
}

/** `base` plus one offset where `pivot` holds, and plus another where it fails. With no pivot they are equal. */
interface Index {
  readonly base: Instruction;
  readonly pivot: BoundsTest | null;
  readonly ifHolds: number;
  readonly ifFails: number;
}

/** A comparison, as a test of an index or as the opposite of one. */
interface Check {
  readonly index: Index;
  readonly limit: Instruction;
  readonly isStrict: boolean;
  readonly isOpposite: boolean;
}

/** How deep in a condition checks are sought. */
const MOST_DEPTH: number = 3;

class Correlator {
  private readonly fn: Func;
  private readonly folder: Folder;
  private readonly dominators: DominatorTree;
  private readonly indices: InstructionMap<Index>;
  private readonly limits = new Map<Instruction, boolean>();
  /** By block index, what the branches on the way there have settled. */
  private readonly outcomes: (Outcomes | null)[];
  private changed: boolean = false;

  constructor(fn: Func, folder: Folder) {
    this.fn = fn;
    this.folder = folder;
    this.dominators = fn.dominators;
    this.indices = new InstructionMap(fn);
    this.outcomes = new Array<Outcomes | null>(fn.blockBound).fill(null);
  }

  run(): boolean {
    for (const block of this.fn.order) {
      if (!this.dominators.isReachable(block)) continue;
      this.outcomes[block.index] = this.outcomesOnEntering(block);
      for (let inst = block.first as Instruction, next = inst.next; next !== null; inst = next, next = inst.next) {
        if (inst.op !== Op.Phi) this.resolveOperands(inst, block);
        if (isUnsignedOrder(inst) || isJunction(inst)) this.simplifyCondition(inst, block);
        else this.describe(inst);
      }
    }
    return this.changed;
  }

  private known({ index }: Block): Outcomes | null {
    return this.outcomes[index] ?? null;
  }

  private outcomesOnEntering(block: Block): Outcomes | null {
    const parent = this.dominators.parent(block);
    if (parent === null) return null;
    const { terminator, successors, targets } = parent;
    if (block.predecessors.length !== 1 || terminator.op !== Op.BranchConditional || successors.length !== 2)
      return this.known(parent);
    return this.assume(terminator.arg0, targets[0] === block, this.known(parent), MOST_DEPTH);
  }

  private assume(condition: Instruction, holds: boolean, outer: Outcomes | null, depth: number): Outcomes | null {
    if (depth === 0) return outer;
    if (condition.op === Op.LogicalNot) return this.assume(condition.arg0, !holds, outer, depth - 1);
    if (isJunction(condition)) {
      const [first, ifTrue, ifFalse] = this.asChoice(condition);
      if ((holds ? ifFalse : ifTrue).op !== (holds ? Op.ConstantFalse : Op.ConstantTrue)) return outer;
      return this.assume(holds ? ifTrue : ifFalse, holds, this.assume(first, holds, outer, depth - 1), depth - 1);
    }
    const check = this.checkOf(condition);
    if (check === null || check.index.pivot !== null) return outer;
    return { test: plainTestOf(check), holds: holds !== check.isOpposite, outer };
  }

  private asChoice(junction: Instruction): [condition: Instruction, ifTrue: Instruction, ifFalse: Instruction] {
    const { op, arg0, arg1 } = junction;
    const { constants } = this.fn.module;
    if (op === Op.Select) return [arg0, arg1, junction.arg(2)];
    return op === Op.LogicalAnd ? [arg0, arg1, constants.bool(false)] : [arg0, constants.bool(true), arg1];
  }

  private indexOf(value: Instruction): Index {
    return this.indices.get(value) ?? { base: value, pivot: null, ifHolds: 0, ifFails: 0 };
  }

  private checkOf(condition: Instruction): Check | null {
    if (!isUnsignedOrder(condition) || hasDecoration(condition, Decoration.RelaxedPrecision)) return null;
    const { op, arg0, arg1 } = condition;
    if (!isIndex(arg0) || !isIndex(arg1)) return null;
    const isLimitLast = !this.indices.get(arg1)?.pivot && this.isLimit(arg1);
    if (!isLimitLast && !this.isLimit(arg0)) return null;
    const isOpposite = (op === Op.ULessThan || op === Op.ULessThanEqual) !== isLimitLast;
    const isStrict = (op === Op.ULessThan || op === Op.UGreaterThan) !== isOpposite;
    return { index: this.indexOf(isLimitLast ? arg0 : arg1), limit: isLimitLast ? arg1 : arg0, isStrict, isOpposite };
  }

  private isLimit(value: Instruction): boolean {
    const known = this.limits.get(value);
    if (known !== undefined) return known;
    const isLimit = isShortArray(value) || this.folder.mostOf(value) <= MOST_LIMIT;
    this.limits.set(value, isLimit);
    return isLimit;
  }

  /** The outcome of a condition, given some tests. */
  private truthOf(condition: Instruction, outcomes: Outcomes | null, depth: number): boolean | undefined {
    const { op } = condition;
    if (op === Op.ConstantTrue || op === Op.ConstantFalse) return op === Op.ConstantTrue;
    if (depth === 0) return undefined;
    if (op === Op.LogicalNot) return opposite(this.truthOf(condition.arg0, outcomes, depth - 1));
    if (isJunction(condition)) {
      const [first, ifTrue, ifFalse] = this.asChoice(condition);
      const way = this.truthOf(first, outcomes, depth - 1);
      const truth = this.truthOf(way === false ? ifFalse : ifTrue, outcomes, depth - 1);
      if (way !== undefined || truth === undefined) return truth;
      return truth === this.truthOf(ifFalse, outcomes, depth - 1) ? truth : undefined;
    }
    const check = this.checkOf(condition);
    const offset = check && offsetOf(check.index, outcomes);
    if (check === null || typeof offset !== "number") return undefined;
    const holds = settle({ base: check.index.base, offset, limit: check.limit, isStrict: check.isStrict }, outcomes);
    return check.isOpposite ? opposite(holds) : holds;
  }

  /** The tests on which a condition may turn. */
  private pivotsOf(condition: Instruction, depth: number): BoundsTest[] {
    if (depth !== 0 && (condition.op === Op.LogicalNot || isJunction(condition)))
      return condition.args().flatMap((part): BoundsTest[] => this.pivotsOf(part, depth - 1));
    const check = this.checkOf(condition);
    return check === null ? [] : [check.index.pivot ?? plainTestOf(check)];
  }

  private simplifyCondition(condition: Instruction, block: Block): void {
    const outer = this.known(block);
    const isPlainTest = !isJunction(condition) && !this.checkOf(condition)?.index.pivot;
    const settled = this.truthOf(condition, outer, MOST_DEPTH);
    if (settled !== undefined) this.replace(condition, this.fn.module.constants.bool(settled));
    if (settled !== undefined || isPlainTest) return;
    for (const test of this.pivotsOf(condition, MOST_DEPTH - 1)) {
      const [ifHolds, ifFails] = BOTH.map((holds) => this.truthOf(condition, { test, holds, outer }, MOST_DEPTH));
      if (ifHolds === undefined || ifFails === undefined || !this.isAtHand(test, block)) continue;
      const { constants } = this.fn.module;
      this.replace(condition, ifHolds === ifFails ? constants.bool(ifHolds) : this.emitTest(test, ifHolds, condition));
      return;
    }
  }

  /** Where the pivot of an index is settled, the index need not wait for the phi that picks it. */
  private resolveOperands(inst: Instruction, block: Block): void {
    for (let i = 0; i < inst.argCount; i++) {
      const index = this.indices.get(inst.arg(i));
      const offset = index?.pivot ? offsetOf(index, this.known(block)) : undefined;
      if (offset === undefined || index?.base.type !== inst.arg(i).type) continue;
      inst.setArg(i, this.emitSum(index.base, offset, inst));
      this.changed = true;
    }
  }

  private describe(inst: Instruction): void {
    const step = stepOf(inst);
    let index: Index | null = null;
    if (step !== undefined) {
      const { base, pivot, ifHolds, ifFails } = this.indexOf(inst.arg0);
      index = { base, pivot, ifHolds: ifHolds + step, ifFails: ifFails + step };
    } else if (inst.op === Op.Select && isIndex(inst)) {
      index = this.chosenIndex(inst, inst.arg0, inst.arg1, inst.arg(2));
    } else if (inst.op === Op.Phi && isIndex(inst)) index = this.mergedIndex(inst);
    if (index !== null && Math.max(Math.abs(index.ifHolds), Math.abs(index.ifFails)) < MOST_OFFSET)
      this.indices.set(inst, index);
  }

  /** A phi at the end of an `if` with one way in from each side is a select. */
  private mergedIndex(phi: Instruction): Index | null {
    const join = phi.block as Block;
    const header = join.mergeOf;
    if (header?.terminator.op !== Op.BranchConditional || phi.argCount !== 2) return null;
    if (header.continueTarget !== null || join.continueTarget !== null) return null;
    const [ifTrue, ifFalse] = header.targets.map((arm: Block): number =>
      join.predecessors.findIndex((from): boolean =>
        arm === join ? from === header : arm.predecessors.length === 1 && this.dominators.dominates(arm, from),
      ),
    ) as [number, number];
    if (ifTrue < 0 || ifFalse !== 1 - ifTrue) return null;
    return this.chosenIndex(phi, header.terminator.arg0, phi.arg(ifTrue), phi.arg(ifFalse));
  }

  private chosenIndex(choice: Instruction, condition: Instruction, one: Instruction, other: Instruction): Index | null {
    const [ifTrue, ifFalse] = [this.indexOf(one), this.indexOf(other)];
    const { base } = ifTrue;
    if (base !== ifFalse.base || !isIndex(base)) return null;
    const pivot = ifTrue.pivot ?? ifFalse.pivot ?? this.pivotsOf(condition, MOST_DEPTH - 1).at(-1);
    if (pivot?.base !== base || !this.isAtHand(pivot, choice.block as Block)) return null;
    const [ifHolds, ifFails] = BOTH.map((holds: boolean): number | undefined => {
      const outcomes = { test: pivot, holds, outer: this.known(choice.block as Block) };
      const way = this.truthOf(condition, outcomes, MOST_DEPTH);
      if (way !== undefined) return offsetOf(way ? ifTrue : ifFalse, outcomes);
      const offset = offsetOf(ifTrue, outcomes);
      return offset === offsetOf(ifFalse, outcomes) ? offset : undefined;
    });
    return ifHolds === undefined || ifFails === undefined ? null : { base, pivot, ifHolds, ifFails };
  }

  private isAtHand({ base, limit }: BoundsTest, block: Block): boolean {
    const reaches = ({ block: home }: Instruction): boolean => home === null || this.dominators.dominates(home, block);
    return reaches(base) && reaches(limit);
  }

  private emitSum(base: Instruction, offset: number, anchor: Instruction): Instruction {
    if (offset === 0) return base;
    const step = this.fn.module.constants.scalar(base.valueType, offset);
    const sum = builderBefore(anchor).emitAs(base.valueType, Op.IAdd, [base, step]);
    this.describe(sum);
    return sum;
  }

  private emitTest({ base, offset, limit, isStrict }: BoundsTest, holds: boolean, anchor: Instruction): Instruction {
    const index = this.emitSum(base, offset, anchor);
    const op = isStrict === holds ? Op.ULessThan : Op.ULessThanEqual;
    return builderBefore(anchor).emit(op, holds ? [index, limit] : [limit, index]);
  }

  private replace(condition: Instruction, value: Instruction): void {
    condition.replaceWith(value);
    this.changed = true;
  }
}

const BOTH: readonly boolean[] = [true, false];

function opposite(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}

function plainTestOf({ index, limit, isStrict }: Check): BoundsTest {
  return { base: index.base, offset: index.ifHolds, limit, isStrict };
}

function offsetOf({ pivot, ifHolds, ifFails }: Index, outcomes: Outcomes | null): number | undefined {
  const holds = pivot === null || ifHolds === ifFails || settle(pivot, outcomes);
  return holds === undefined ? undefined : holds ? ifHolds : ifFails;
}

/** Without 64-bit indexing a buffer's range is under 4 GB, so it holds under 2^31 elements of two bytes or more. */
function isShortArray(length: Instruction): boolean {
  if (length.op !== Op.ArrayLength) return false;
  if ((length.block as Block).fn.module.capabilities.has(Capability.Shader64BitIndexingEXT)) return false;
  const array = pointeeOf(length.arg0.valueType)?.optionalArg(length.literal(0));
  return array !== undefined && (decorationOf(array, Decoration.ArrayStride)?.literals[0] ?? 0) >= 2;
}
