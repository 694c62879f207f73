import type { Folder } from "@spirvana/fold";
import {
  type Block,
  Effect,
  type Effects,
  type Instruction,
  incoming,
  isConstant,
  isOp,
  Op,
  OpClass,
  StorageClass,
  scalarBits,
  storageOf,
} from "@spirvana/ir";
import { targetWhen } from "@spirvana/ir/internal";

/** A structured loop that can repeat. */
export interface CountedLoop {
  readonly header: Block;
  readonly latch: Block;
  /** The blocks that run on every trip and can leave the loop, in order, so that its own condition comes before a break. */
  readonly tests: readonly Block[];
  /** The header's phis that start as constants, with those. */
  readonly starts: ReadonlyMap<Instruction, Instruction>;
}

/** The block that branches back to a structured loop's header, if that can be reached. */
export function latchOf(header: Block): Block | undefined {
  const { dominators } = header.fn;
  return header.predecessors.find((from: Block): boolean => dominators.dominates(header, from));
}

export function describeLoop(header: Block): CountedLoop | null {
  const { constructs, dominators } = header.fn;
  const latch = latchOf(header);
  if (latch === undefined) return null;
  const isTest = (block: Block): boolean =>
    block.terminator.op === Op.BranchConditional &&
    block.successors.length === 2 &&
    (block === header || (constructs.around(block).loop === header && block.continueTarget === null)) &&
    dominators.dominates(block, latch);
  const tests = (header.merge as Block).predecessors.filter(isTest);
  tests.sort((a: Block, b: Block): number => (constructs.precedes(a, b) ? -1 : 1));
  return { header, latch, tests, starts: constantStarts(header, latch) };
}

function constantStarts(header: Block, latch: Block): Map<Instruction, Instruction> {
  const starts = new Map<Instruction, Instruction>();
  const [entry, otherEntry] = header.predecessors.filter((from: Block): boolean => from !== latch);
  if (entry === undefined || otherEntry !== undefined) return starts;
  for (const phi of header.phis()) if (isConstant(incoming(phi, entry))) starts.set(phi, incoming(phi, entry));
  return starts;
}

/** How deep an expression on the loop's counters is followed. */
const MOST_DEPTH: number = 12;

/** Works out, one trip at a time, the values in a loop that depend on nothing but constants. */
export class Trips {
  private readonly loop: CountedLoop;
  private readonly folder: Folder;
  /** The header's phis that are constants on this trip. */
  private counters: ReadonlyMap<Instruction, Instruction>;
  private known = new Map<Instruction, Instruction | null>();

  constructor(loop: CountedLoop, folder: Folder) {
    this.loop = loop;
    this.folder = folder;
    this.counters = loop.starts;
  }

  /** The constant that a value is on this trip, or null. */
  valueOf(value: Instruction, depth: number = MOST_DEPTH): Instruction | null {
    if (value.block === null) return isConstant(value) ? value : null;
    if (value.op === Op.Load) return null;
    if (value.op === Op.Phi) return this.counters.get(value) ?? null;
    let result = this.known.get(value);
    if (result !== undefined || value.argCount === 0 || depth === 0) return result ?? null;
    const operands: Instruction[] = [];
    for (let i = 0; i < value.argCount; i++) {
      const operand = this.valueOf(value.arg(i), depth - 1);
      if (operand === null) break;
      operands.push(operand);
    }
    result = operands.length === value.argCount ? this.folder.evaluate(value, operands) : null;
    this.known.set(value, result);
    return result;
  }

  advance(): void {
    const next = new Map<Instruction, Instruction>();
    for (const phi of this.counters.keys()) {
      const value = this.valueOf(incoming(phi, this.loop.latch));
      if (value !== null) next.set(phi, value);
    }
    this.counters = next;
    this.known = new Map();
  }
}

/** How often the header runs if only `test` ends the loop; Infinity if over `most`, undefined if not known. */
export function tripCount(loop: CountedLoop, test: Block, folder: Folder, most: number): number | undefined {
  const trips = new Trips(loop, folder);
  for (let count = 1; count <= most; count++) {
    if (count > 1) trips.advance();
    const condition = trips.valueOf(test.terminator.arg0);
    const target = condition && targetWhen(test, condition);
    if (target === null) return undefined;
    if (target === loop.header.merge) return count;
  }
  return Infinity;
}

/** Counting further than this to prove that a loop ends would cost more than the loop is worth. */
const MOST_COUNTED: number = 256;

/** Whether a loop is sure to end, given that the loops inside it do and that it writes no memory but locals. */
export function isSureToEnd(loop: CountedLoop, folder: Folder, effects: Effects): boolean {
  return loop.tests.some(
    (test): boolean =>
      countsToBound(loop, test, effects) || Number.isFinite(tripCount(loop, test, folder, MOST_COUNTED)),
  );
}

/**
 * A counter with an odd step takes every value of its type, wrapping as it must. So it ends the loop if any one value
 * does, whatever the bound: for `i != n` and `i < n` there is one, for `i <= n` only if `n` is not the largest.
 */
function countsToBound({ header, latch }: CountedLoop, test: Block, effects: Effects): boolean {
  const compare = test.terminator.arg0;
  if (!isOp(compare.op, OpClass.IntegerComparison)) return false;
  const stepOf = (value: Instruction): Instruction | null =>
    (value.op === Op.IAdd || value.op === Op.ISub) && BigInt(scalarBits(value.arg1) ?? 0) & 1n ? value.arg0 : null;
  const isCounter = (value: Instruction): boolean => {
    const phi = value.op === Op.Phi ? value : stepOf(value);
    return phi?.op === Op.Phi && phi.block === header && stepOf(incoming(phi, latch)) === phi;
  };
  const [left, right] = [compare.arg0, compare.arg1];
  const bound = isCounter(left) ? right : isCounter(right) ? left : null;
  if (bound === null || !isSameOnEachTrip(header, bound, effects, MOST_BOUND_DEPTH)) return false;
  const leavesWhenTrue = test.targets[0] === header.merge;
  const holdsWhenEqual = HOLD_WHEN_EQUAL.includes(compare.op);
  return leavesWhenTrue === holdsWhenEqual || isInsideRange(bound);
}

/** How deep the expression for a loop's bound is followed. */
const MOST_BOUND_DEPTH: number = 5;

function isSameOnEachTrip(header: Block, value: Instruction, effects: Effects, depth: number): boolean {
  if (value.block === null || !header.fn.constructs.contains(header, value.block)) return value.op !== Op.Undef;
  const own = effects.of(value);
  const readsUnwritten =
    value.op === Op.Load && !(own & Effect.Ordered) && storageOf(value.arg0) !== StorageClass.Function;
  if (depth === 0 || value.op === Op.Undef || (own > Effect.MayTrap && !readsUnwritten)) return false;
  return value.everyArg((operand): boolean => isSameOnEachTrip(header, operand, effects, depth - 1));
}

const HOLD_WHEN_EQUAL: readonly Op[] = [
  Op.IEqual,
  Op.UGreaterThanEqual,
  Op.SGreaterThanEqual,
  Op.ULessThanEqual,
  Op.SLessThanEqual,
];

/** Whether this is a constant with values on both sides of it, signed or not. */
function isInsideRange(bound: Instruction): boolean {
  const bits = scalarBits(bound);
  if (bits === undefined) return false;
  const half = 1n << BigInt(bound.valueType.literal(0) - 1);
  const low = BigInt(bits) % half;
  return low !== 0n && low !== half - 1n;
}
