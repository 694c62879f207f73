// Walks from a value to its operands, a few levels deep, and applies the transfer functions on the way back.
import {
  Decoration,
  type DominatorTree,
  type Func,
  hasDecoration,
  type Instruction,
  isConstant,
  laneCount,
  Op,
} from "@spirvana/ir";
import type { Integer } from "@spirvana/numeric";
import { laneBits, sortOf } from "../language/lanes.js";
import { mirrorOf, oppositeOf } from "../language/operators.js";
import { floatOf, integerOf, Kind } from "../language/terms.js";
import type { Liberties } from "../liberties/liberties.js";
import { Liberty } from "../liberties/liberty.js";
import { classOf, FloatClass } from "./float-classes.js";
import { compareFloats, refineFloat } from "./float-compare.js";
import { floatTransfers, ofInteger, square, transferFloat } from "./float-transfer.js";
import { assume, type Guard, guardsOf } from "./guards.js";
import { compareIntegers, refineInteger } from "./integer-compare.js";
import { exactly, type IntegerFacts, join, unknown } from "./integer-facts.js";
import { integerTransfers, resize, transferInteger } from "./integer-transfer.js";
import { isDefined } from "./poison.js";

const DEPTH: number = 4;
const MOST_PHI_ARGUMENTS: number = 4;

const isIntegerComparison = (op: Op): boolean => op >= Op.IEqual && op <= Op.SLessThanEqual;
const isFloatTest = (op: Op): boolean =>
  (op >= Op.FOrdEqual && op <= Op.FUnordGreaterThanEqual) || op === Op.IsNan || op === Op.IsInf;
const integerFor = (value: Instruction): Integer => integerOf(sortOf(value.valueType));
const isOfKind = (value: Instruction, kind: Kind): boolean => sortOf(value.valueType).kind === kind;

/** A relaxed or saturating instruction does not compute what its opcode says. */
function isOpaque(value: Instruction): boolean {
  return hasDecoration(value, Decoration.RelaxedPrecision) || hasDecoration(value, Decoration.SaturatedConversion);
}

/**
 * What is known of values at one instruction. A fact covers every lane that is not poison, and none comes from a
 * fast-math flag. Nothing is kept from one instruction to the next, so no edit can make a fact stale.
 */
export class Facts {
  private readonly liberties: Liberties;
  private fn: Func | null = null;
  private dominators: DominatorTree | null = null;
  private place: Instruction | null = null;
  private placeGuards: Guard | null | undefined;
  /** The rules for one instruction tend to ask about the same value in turn. */
  private lastValue: Instruction | null = null;
  private lastFacts: IntegerFacts | null = null;

  constructor(liberties: Liberties) {
    this.liberties = liberties;
  }

  enter(fn: Func): void {
    this.fn = fn;
    this.dominators = null;
  }

  moveTo(place: Instruction): void {
    this.place = place;
    this.placeGuards = undefined;
    this.lastValue = null;
  }

  integer(value: Instruction): IntegerFacts {
    if (isConstant(value)) return this.integerAt(value, null, 0);
    if (value !== this.lastValue) this.lastFacts = this.integerAt(value, this.guards(), DEPTH);
    this.lastValue = value;
    return this.lastFacts as IntegerFacts;
  }

  classes(value: Instruction): number {
    return this.classesAt(value, this.guards(), DEPTH);
  }

  isDefined(value: Instruction): boolean {
    return isDefined(value, this.liberties, DEPTH);
  }

  /** The value of a boolean, if it is known. */
  truth(value: Instruction): boolean | undefined {
    const guards = this.guards();
    for (let guard = guards; guard; guard = guard.outer) if (guard.condition === value) return guard.outcome;
    const { op } = value;
    if (isIntegerComparison(op) && isOfKind(value.arg(0), Kind.Int)) {
      return compareIntegers(op, integerFor(value.arg(0)), this.integer(value.arg(0)), this.integer(value.arg(1)));
    }
    if (!isFloatTest(op) || !isOfKind(value.arg(0), Kind.Float)) return undefined;
    return compareFloats(op, this.classes(value.arg(0)), value.argCount > 1 ? this.classes(value.arg(1)) : 0);
  }

  private guards(): Guard | null {
    if (this.placeGuards !== undefined) return this.placeGuards;
    const block = this.place?.block;
    if (!block || block.fn !== this.fn || block.predecessors.length === 0) return null;
    this.dominators ??= block.fn.dominators;
    this.placeGuards = guardsOf(block, this.dominators);
    return this.placeGuards;
  }

  private integerAt(value: Instruction, guards: Guard | null, depth: number): IntegerFacts {
    const int = integerFor(value);
    if (isConstant(value)) return constantFacts(int, value);
    let facts = depth === 0 || isOpaque(value) ? unknown(int) : this.computeInteger(int, value, guards, depth - 1);
    for (let guard = value.op === Op.Undef ? null : guards; guard && depth > 0; guard = guard.outer) {
      const { condition } = guard;
      if (!isIntegerComparison(condition.op)) continue;
      const isLeft = condition.arg(0) === value;
      if (!isLeft && condition.arg(1) !== value) continue;
      const op = guard.outcome ? condition.op : (oppositeOf(condition.op) as Op);
      const other = this.integerAt(condition.arg(isLeft ? 1 : 0), null, 1);
      facts = refineInteger(isLeft ? op : (mirrorOf(op) as Op), int, facts, other);
    }
    return facts;
  }

  private computeInteger(int: Integer, value: Instruction, guards: Guard | null, depth: number): IntegerFacts {
    const { op } = value;
    const operand = (index: number, known: Guard | null = guards): IntegerFacts =>
      this.integerAt(value.arg(index), known, depth);
    switch (op) {
      case Op.Select:
        return join(
          int,
          operand(1, assume(value.arg(0), true, guards)),
          operand(2, assume(value.arg(0), false, guards)),
        );
      case Op.Phi:
      case Op.CompositeConstruct: {
        if (value.argCount > MOST_PHI_ARGUMENTS || value.argCount === 0 || !this.mayMerge(value, Kind.Int))
          return unknown(int);
        // A phi's argument may come from an earlier iteration, which the guards do not describe.
        const all = value.operands.map((use) => this.integerAt(use.value, null, Math.min(depth, 1)));
        return all.reduce((a: IntegerFacts, b: IntegerFacts): IntegerFacts => join(int, a, b));
      }
      case Op.Bitcast:
      case Op.CompositeExtract:
        return sortOf(value.arg(0).valueType) === sortOf(value.valueType)
          ? operand(0, op === Op.Bitcast ? guards : null)
          : unknown(int);
      case Op.UConvert:
      case Op.SConvert:
        return isOfKind(value.arg(0), Kind.Int)
          ? resize(integerFor(value.arg(0)), int, operand(0), op === Op.SConvert)
          : unknown(int);
      case Op.GlslUClamp:
        return transferInteger(Op.GlslUMin, int, transferInteger(Op.GlslUMax, int, operand(0), operand(1)), operand(2));
      case Op.GlslSClamp:
        return transferInteger(Op.GlslSMin, int, transferInteger(Op.GlslSMax, int, operand(0), operand(1)), operand(2));
      default: {
        if (!integerTransfers().has(op) || !this.mayMerge(value, Kind.Int)) return unknown(int);
        const first = operand(0);
        return transferInteger(op, int, first, value.argCount > 1 ? operand(1) : first);
      }
    }
  }

  private mayMerge({ operands }: Instruction, kind: Kind): boolean {
    for (const { value } of operands) if (!isOfKind(value, kind)) return false;
    return true;
  }

  private classesAt(value: Instruction, guards: Guard | null, depth: number): number {
    if (isConstant(value)) return constantClasses(value);
    let classes = depth === 0 || isOpaque(value) ? FloatClass.All : this.computeClasses(value, guards, depth - 1);
    for (let guard = value.op === Op.Undef ? null : guards; guard && depth > 0; guard = guard.outer) {
      const { condition, outcome } = guard;
      if (!isFloatTest(condition.op)) continue;
      const isLeft = condition.arg(0) === value;
      const other = condition.arg(isLeft ? condition.argCount - 1 : 0);
      if (!isLeft && condition.arg(condition.argCount - 1) !== value) continue;
      const op = isLeft ? condition.op : (mirrorOf(condition.op) as Op);
      classes = refineFloat(op, outcome, classes, this.classesAt(other, null, 1));
    }
    const mayLoseSign =
      classes & FloatClass.Zero && classes !== FloatClass.All && this.liberties.granted(value) & Liberty.NSZ;
    return mayLoseSign ? classes | FloatClass.Zero : classes;
  }

  private computeClasses(value: Instruction, guards: Guard | null, depth: number): number {
    const { op } = value;
    const operand = (index: number, known: Guard | null = guards): number =>
      this.classesAt(value.arg(index), known, depth);
    switch (op) {
      case Op.Select:
        return operand(1, assume(value.arg(0), true, guards)) | operand(2, assume(value.arg(0), false, guards));
      case Op.Phi:
      case Op.CompositeConstruct:
        if (value.argCount > MOST_PHI_ARGUMENTS || value.argCount === 0) return FloatClass.All;
        return value.operands.reduce((all, use) => all | this.classesAt(use.value, null, Math.min(depth, 1)), 0);
      case Op.CompositeExtract:
        return value.arg(0).valueType.op === Op.TypeVector ? operand(0, null) : FloatClass.All;
      case Op.ConvertUToF:
      case Op.ConvertSToF:
        return ofInteger(op === Op.ConvertSToF, sortOf(value.valueType).width);
      case Op.GlslFClamp:
        return transferFloat(Op.GlslFMin, transferFloat(Op.GlslFMax, operand(0), operand(1)), operand(2));
      case Op.GlslNClamp:
        return transferFloat(Op.GlslNMin, transferFloat(Op.GlslNMax, operand(0), operand(1)), operand(2));
      default:
        if (!floatTransfers().has(op)) return FloatClass.All;
        if (op === Op.FMul && value.arg(0) === value.arg(1) && value.arg(0).op !== Op.Undef) return square(operand(0));
        return transferFloat(op, operand(0), value.argCount > 1 ? operand(1) : FloatClass.PosZero);
    }
  }
}

function constantFacts(int: Integer, constant: Instruction): IntegerFacts {
  let facts: IntegerFacts | undefined;
  for (let lane = laneCount(constant.valueType) - 1; lane >= 0; lane--) {
    const bits = laneBits(constant, lane);
    if (bits === undefined) return unknown(int);
    facts = facts ? join(int, facts, exactly(int, bits)) : exactly(int, bits);
  }
  return facts as IntegerFacts;
}

function constantClasses(constant: Instruction): number {
  if (constant.valueType.op === Op.TypeMatrix) return FloatClass.All;
  const f = floatOf(sortOf(constant.valueType));
  let classes = 0;
  for (let lane = laneCount(constant.valueType) - 1; lane >= 0; lane--) {
    const bits = laneBits(constant, lane);
    classes |= bits === undefined ? FloatClass.All : classOf(f, bits);
  }
  return classes;
}
