import { type Block, type DominatorTree, type Func, type Instruction, isConstant, laneCount, Op } from "@spirvana/ir";
import { laneBits, sortOf } from "../language/lanes.js";
import { Liberty } from "../language/liberty.js";
import { floatOf, Kind } from "../language/terms.js";
import type { Liberties } from "../liberties/liberties.js";
import { boundsOf, type IsGuard } from "./bounds-walk.js";
import { classesWithin, UNBOUNDED } from "./float-bounds.js";
import { compareBounds, compareFloats, isFloatComparison, isFloatTest } from "./float-compare.js";
import { classesOf } from "./float-walk.js";
import { assume, type Guard, guardsOf } from "./guards.js";
import { compareIntegers, isIntegerComparison } from "./integer-compare.js";
import type { IntegerFacts } from "./integer-facts.js";
import { domainFor, integerFactsOf } from "./integer-walk.js";
import { DEPTH } from "./limits.js";
import { isDefined } from "./poison.js";
import { relate } from "./relations.js";

const NO_GUARDS: IsGuard = () => false;

/**
 * What is known of values at one instruction. A fact covers every lane that is not poison, and none comes from a
 * fast-math flag, but for this: with `DropNaN`, a comparison of two values trusts `FMin` and its kin to stop a NaN.
 * No fact about a value is kept from one instruction to the next, so no edit can make one stale.
 */
export class Facts {
  private readonly liberties: Liberties;
  private fn: Func | null = null;
  private dominators: DominatorTree | null = null;
  private block: Block | null = null;
  /** Those of `block`, once asked for. */
  private blockGuards: Guard | null | undefined = undefined;
  // The rules for one instruction tend to ask about the same value in turn.
  private lastInteger: Instruction | null = null;
  private lastFacts: IntegerFacts | null = null;
  private lastBoolean: Instruction | null = null;
  private lastTruth: boolean | undefined = undefined;

  constructor(liberties: Liberties) {
    this.liberties = liberties;
  }

  enter(fn: Func): void {
    this.fn = fn;
    this.dominators = null;
  }

  moveTo(place: Instruction): void {
    this.block = place.block;
    this.useGuards(undefined);
  }

  /** Runs a query as if a boolean were known to have an outcome. */
  supposing<T>(condition: Instruction, outcome: boolean, query: () => T): T {
    const outer = this.guards();
    this.useGuards(assume(condition, outcome, outer));
    const answer = query();
    this.useGuards(outer);
    return answer;
  }

  integer(value: Instruction): IntegerFacts {
    if (isConstant(value)) return integerFactsOf(value, null, 0);
    if (value !== this.lastInteger) this.lastFacts = integerFactsOf(value, this.guards(), DEPTH);
    this.lastInteger = value;
    return this.lastFacts as IntegerFacts;
  }

  classes(value: Instruction): number {
    const classes = this.unsizedClasses(value);
    if (isConstant(value) || value.valueType.op === Op.TypeMatrix) return classes;
    let within = 0;
    for (let lane = laneCount(value.valueType) - 1; lane >= 0; lane--) {
      const bounds = boundsOf(value, lane, DEPTH, NO_GUARDS);
      if (bounds === UNBOUNDED) return classes;
      within |= classesWithin(floatOf(sortOf(value.valueType)), bounds);
    }
    return classes & within || classes;
  }

  isDefined(value: Instruction): boolean {
    return isDefined(value, this.liberties);
  }

  /** The value that a boolean has in every lane, if it is known. */
  truth(value: Instruction): boolean | undefined {
    if (value !== this.lastBoolean) this.lastTruth = this.findTruth(value);
    this.lastBoolean = value;
    return this.lastTruth;
  }

  /** The outcome of a comparison, or of a class test of `a`, if it is known. */
  compare(op: Op, a: Instruction, b: Instruction): boolean | undefined {
    const isInteger = isIntegerComparison(op);
    if (sortOf(a.valueType).kind !== (isInteger ? Kind.Int : Kind.Float)) return undefined;
    const related = relate(op, a, b, this.guards());
    if (related !== undefined) return related;
    if (isInteger) return compareIntegers(op, domainFor(a), this.integer(a), this.integer(b));
    if (!isFloatComparison(op) || a === b) return compareFloats(op, this.classes(a), this.classes(b));
    return compareFloats(op, this.unsizedClasses(a), this.unsizedClasses(b)) ?? this.compareSizes(op, a, b);
  }

  private unsizedClasses(value: Instruction): number {
    return classesOf(value, isConstant(value) ? null : this.guards(), DEPTH, this.liberties);
  }

  private compareSizes(op: Op, a: Instruction, b: Instruction): boolean | undefined {
    let outcome: boolean | undefined;
    const dropsNaN: IsGuard = (extreme) => (this.liberties.of(extreme) & Liberty.DropNaN) !== 0;
    for (let lane = laneCount(a.valueType) - 1; lane >= 0; lane--) {
      const left = boundsOf(a, lane, DEPTH, dropsNaN);
      const right = left === UNBOUNDED ? left : boundsOf(b, lane, DEPTH, dropsNaN);
      const here = right === UNBOUNDED ? undefined : compareBounds(op, left, right);
      if (here === undefined || here !== (outcome ?? here)) return undefined;
      outcome = here;
    }
    return outcome;
  }

  private findTruth(value: Instruction): boolean | undefined {
    if (isConstant(value)) {
      const first = laneBits(value, 0);
      for (let lane = 1; lane < laneCount(value.valueType); lane++)
        if (laneBits(value, lane) !== first) return undefined;
      return first === undefined ? undefined : first === 1;
    }
    for (let guard = this.guards(); guard !== null; guard = guard.outer)
      if (guard.condition === value) return guard.outcome;
    const { op } = value;
    if (!isIntegerComparison(op) && !isFloatTest(op)) return undefined;
    return this.compare(op, value.arg0, value.arg(value.argCount - 1));
  }

  private useGuards(guards: Guard | null | undefined): void {
    this.blockGuards = guards;
    this.lastInteger = null;
    this.lastBoolean = null;
  }

  private guards(): Guard | null {
    if (this.blockGuards !== undefined) return this.blockGuards;
    const { block } = this;
    if (block === null || block.fn !== this.fn || block.predecessors.length === 0) return null;
    this.dominators ??= block.fn.dominators;
    this.blockGuards = guardsOf(block, this.dominators);
    return this.blockGuards;
  }
}
