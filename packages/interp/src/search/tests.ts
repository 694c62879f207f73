// The places where a program holds two numbers against each other, and the ways in which each has come out.
import { POISON, scalarOperationFor, signatureOf } from "@spirvana/fold";
import { type Instruction, laneCount, Op } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { type Bits, Denormals, Rounding } from "@spirvana/numeric";
import { isComparison } from "../instructions/choices.js";
import type { Invocation, Step } from "../machine/invocation.js";
import type { Probe, Site } from "../machine/site.js";
import { caseValues } from "../program/constants.js";
import { type Datum, fromNumber, isParts } from "../values/datum.js";
import { laneTypeOf, type ScalarType } from "../values/scalar-type.js";

/** How the first number stands to the second. A set of them is a mask. */
export enum Order {
  Less = 1,
  Equal = 2,
  Greater = 4,
  Any = 7,
  /** One is a NaN. */
  None = 8,
}

const WITH_FIRST: readonly (readonly [number, number])[] = [
  [0, 1],
  [0, 2],
];
const CLAMPS: readonly Op[] = [Op.GlslFClamp, Op.GlslNClamp, Op.GlslSClamp, Op.GlslUClamp];
const EXTREMES: readonly Op[] = [
  Op.GlslFMin,
  Op.GlslFMax,
  Op.GlslNMin,
  Op.GlslNMax,
  Op.GlslSMin,
  Op.GlslSMax,
  Op.GlslUMin,
  Op.GlslUMax,
  Op.GlslStep,
];
const UNSIGNED: readonly Op[] = [
  Op.ULessThan,
  Op.ULessThanEqual,
  Op.UGreaterThan,
  Op.UGreaterThanEqual,
  Op.GlslUMin,
  Op.GlslUMax,
  Op.GlslUClamp,
];

/** The pairs of operands that an instruction compares. */
function pairsOf(op: Op): readonly (readonly [number, number])[] {
  if (op === Op.IsNan) return [[0, 0]];
  if (op === Op.GlslSmoothStep)
    return [
      [2, 0],
      [2, 1],
    ];
  return WITH_FIRST.slice(0, CLAMPS.includes(op) ? 2 : Number(isComparison(op) || EXTREMES.includes(op)));
}

export function laneAt(value: Datum | undefined, lane: number): Datum | undefined {
  return isParts(value) ? value[lane] : value;
}

/** One lane of a comparison, of a choice such as a minimum, or one case of a switch. */
export class Test {
  readonly inst: Instruction;
  readonly type: ScalarType;
  readonly lane: number;
  /** The indices of its operands. A case has a value in place of the second. */
  readonly operands: readonly [number, number];
  /** The orders in which a comparison holds, or 0 for any other test. */
  readonly holdsFor: number;
  readonly possible: number;
  /** The orders that compared runs have shown. */
  seen: number = 0;
  private readonly isSigned: boolean;
  private readonly value: Bits | undefined;

  constructor(inst: Instruction, type: ScalarType, lane: number, operands: readonly [number, number], value?: Bits) {
    this.inst = inst;
    this.type = type;
    this.lane = lane;
    this.operands = operands;
    this.value = value;
    this.possible = type.format ? Order.Any | Order.None : Order.Any;
    this.isSigned = !UNSIGNED.includes(inst.op);
    const mode = { rounding: Rounding.NearestEven, denormals: Denormals.Keep, inexact: true };
    const holds = isComparison(inst.op) ? scalarOperationFor(signatureOf(inst), mode) : null;
    const at = (order: Order, a: number): number => (holds?.(fromNumber(type, a), fromNumber(type, 1)) ? order : 0);
    this.holdsFor = inst.op === Op.IsNan ? Order.None : at(Order.Less, 0) | at(Order.Equal, 1) | at(Order.Greater, 2);
  }

  /** Its two numbers, or null if one is poison. */
  sidesAt({ args }: Site, { registers }: Invocation): [Bits, Bits] | null {
    const a = laneAt(registers[args[this.operands[0]] as number], this.lane);
    const b = this.value ?? laneAt(registers[args[this.operands[1]] as number], this.lane);
    return a === POISON || b === POISON ? null : [a as Bits, b as Bits];
  }

  numberOf(bits: Bits): number {
    return this.type.format ? this.type.format.toNumber(bits) : this.type.bits.toNumber(bits, this.isSigned);
  }

  orderOf([a, b]: readonly [Bits, Bits]): number {
    const [x, y] = [this.numberOf(a), this.numberOf(b)];
    if (x === y) return a === b || this.type.format ? Order.Equal : a < b ? Order.Less : Order.Greater;
    return x < y ? Order.Less : x > y ? Order.Greater : Order.None;
  }
}

/** Makes the tests of a program, and notes their orders. */
export class Tests implements Probe {
  /** Hears of each test that a run makes, in place of noting it. */
  listener: ((test: Test, site: Site, invocation: Invocation) => void) | null = null;
  private readonly byInstruction = new Map<Instruction, readonly Test[]>();
  private readonly news = new Map<Test, number>();

  /** Those of the functions that have been called. */
  get all(): Test[] {
    return [...this.byInstruction.values()].flat();
  }

  /** A comparison has one for each lane, and a switch one for each case. */
  of(inst: Instruction): readonly Test[] {
    const known = this.byInstruction.get(inst);
    if (known) return known;
    const pairs = pairsOf(inst.op);
    const type = (pairs.length !== 0 || inst.op === Op.Switch) && laneTypeOf(inst.arg0.valueType);
    if (!type) return [];
    const tests =
      inst.op === Op.Switch
        ? caseValues(inst).map((value: Bits): Test => new Test(inst, type, 0, [0, 0], value))
        : pairs.flatMap((pair) => tabulate(laneCount(inst.valueType), (lane) => new Test(inst, type, lane, pair)));
    this.byInstruction.set(inst, tests);
    return tests;
  }

  before(site: Site): Step | undefined {
    const tests = this.of(site.inst);
    if (tests.length === 0) return undefined;
    // A switch's cases show in its blocks.
    const noted = site.op === Op.Switch ? [] : tests;
    return (_, invocation) => {
      const { listener } = this;
      if (listener) for (const test of tests) listener(test, site, invocation);
      else for (const test of noted) if (test.seen !== test.possible) this.note(test, site, invocation);
    };
  }

  /** Ends a run. Its orders count only if it was compared. It says whether any was new. */
  settle(wasCompared: boolean): boolean {
    const isNew = wasCompared && this.news.size !== 0;
    if (isNew) for (const [test, orders] of this.news) test.seen |= orders;
    if (this.news.size !== 0) this.news.clear();
    return isNew;
  }

  private note(test: Test, site: Site, invocation: Invocation): void {
    const sides = test.sidesAt(site, invocation);
    const order = sides ? test.orderOf(sides) & ~test.seen : 0;
    if (order !== 0) this.news.set(test, (this.news.get(test) ?? 0) | order);
  }
}
