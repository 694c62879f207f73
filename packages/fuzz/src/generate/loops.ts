import { addPhi, type Block, branchTo, type Instruction, LoopControl, Op, widthOf } from "@spirvana/ir";
import { ifElse, jump } from "./branches.js";
import { exchangeAtBoundary, exchangeOfCounter } from "./neighbours.js";
import { simpleStatements, statements } from "./sequences.js";
import { below } from "./values.js";
import type { Writer } from "./writer.js";

const MOST_TRIPS: number = 7;
const MOST_REPEATS: number = 40;

/** A counter that is known to fail its test within `trips` steps. */
interface Count {
  readonly start: Instruction;
  readonly step: readonly [Op, number];
  readonly test: Op;
  readonly limit: Instruction;
  readonly trips: number;
}

/** Each comparison, whether it is signed, and what it computes. */
const TESTS: readonly (readonly [Op, boolean, (a: bigint, b: bigint) => boolean])[] = [
  [Op.ULessThan, false, (a, b) => a < b],
  [Op.SLessThan, true, (a, b) => a < b],
  [Op.ULessThanEqual, false, (a, b) => a <= b],
  [Op.SLessThanEqual, true, (a, b) => a <= b],
  [Op.UGreaterThan, false, (a, b) => a > b],
  [Op.SGreaterThan, true, (a, b) => a > b],
  [Op.UGreaterThanEqual, false, (a, b) => a >= b],
  [Op.SGreaterThanEqual, true, (a, b) => a >= b],
  [Op.INotEqual, false, (a, b) => a !== b],
  [Op.IEqual, false, (a, b) => a === b],
];

const STEPS: readonly (readonly [Op, number, (a: bigint) => bigint])[] = [
  [Op.IAdd, 1, (a) => a + 1n],
  [Op.IAdd, 1, (a) => a + 1n],
  [Op.IAdd, 3, (a) => a + 3n],
  [Op.IAdd, -1, (a) => a - 1n],
  [Op.IAdd, 100, (a) => a + 100n],
  [Op.ISub, 1, (a) => a - 1n],
  [Op.ISub, 2, (a) => a - 2n],
  [Op.IMul, 3, (a) => a * 3n],
  [Op.ShiftLeftLogical, 1, (a) => a << 1n],
];

/** Draws counters until one ends soon, often by wrapping round, whether or not its first value is tested. */
function chooseCount(w: Writer): Count {
  const { random } = w;
  const type = random.pick(w.program.integers);
  const width = widthOf(type);
  if (w.invocation && random.chance(0.25)) {
    // Neighbours leave on different trips.
    return { start: w.number(w.uint, 0), step: [Op.IAdd, 1], test: Op.ULessThanEqual, limit: w.invocation, trips: 4 };
  }
  for (let tries = random.chance(0.3) ? 0 : 20; tries > 0; tries--) {
    const [test, signed, holds] = random.pick(TESTS);
    const [op, amount, advance] = random.pick(STEPS);
    const read = (bits: bigint): bigint => (signed ? BigInt.asIntN(width, bits) : BigInt.asUintN(width, bits));
    const start = random.chance(0.6) ? BigInt(random.below(5)) : random.edge(width);
    const limit = start + BigInt(random.between(-6, 6));
    let trips = 1;
    for (let at = advance(start); trips <= MOST_TRIPS && holds(read(at), read(limit)); at = advance(at)) trips++;
    if (trips > MOST_TRIPS || ((trips === 1 || !holds(read(start), read(limit))) && random.chance(0.9))) continue;
    return { start: w.number(type, start), step: [op, amount], test, limit: w.number(type, limit), trips };
  }
  const test = random.pick([Op.ULessThan, Op.SLessThan, Op.ULessThanEqual]);
  return { start: w.number(type, random.below(2)), step: [Op.IAdd, 1], test, limit: below(w, type, 4, 0), trips: 4 };
}

/** Where the counter is tested. */
const SHAPES = ["in the header", "after the header", "by a break", "in the latch", "in one block"] as const;

const HINTS: readonly LoopControl[] = [0, 0, 0, LoopControl.Unroll, LoopControl.Unroll, LoopControl.DontUnroll];

export function loop(w: Writer, size: number): void {
  const count = chooseCount(w);
  if (w.repeats * count.trips <= MOST_REPEATS) countedLoop(w, size, count, HINTS);
}

/** A loop that asks to be unrolled, and would make the module many times larger. */
export function longLoop(w: Writer): void {
  const trips = w.random.pick([32, 64, 128]);
  const [start, limit] = [w.number(w.uint, 0), w.number(w.uint, trips)];
  countedLoop(w, 30, { start, step: [Op.IAdd, 1], test: Op.ULessThan, limit, trips }, [LoopControl.Unroll]);
}

/** `for (i = 0; i < trips; i++) write()`. */
export function shortLoop(w: Writer, trips: number, write: () => void): void {
  const [header, body, latch, merge] = [w.newBlock(), w.newBlock(), w.newBlock(), w.newBlock()];
  const outerRepeats = w.repeats;
  const completePhis = w.enterLoop(header);
  header.setMerge(merge, latch);
  const counter = addPhi(header, w.uint, (): Instruction => w.number(w.uint, 0));
  w.end(Op.BranchConditional, [w.compare(Op.ULessThan, w.offer(counter), w.number(w.uint, trips))], [body, merge]);
  w.repeats *= Math.max(trips, 1);
  w.enter(body);
  w.within({ break: merge, continue: latch }, write);
  w.goTo(latch);
  w.enter(latch);
  const next = w.with(Op.IAdd, counter, 1);
  w.goTo(header);
  counter.setArg(1, next);
  completePhis();
  w.repeats = outerRepeats;
  w.enter(merge);
}

function countedLoop(w: Writer, size: number, count: Count, hints: readonly LoopControl[]): void {
  const { random } = w;
  const outerRepeats = w.repeats;
  const shape = random.pick(SHAPES);
  const type = count.start.valueType;
  const variable = random.chance(0.5) ? w.local(type) : undefined;
  if (variable) w.store(variable, count.start);

  const [header, merge] = [w.newBlock(), w.newBlock()];
  const latch = shape === "in one block" ? header : w.newBlock();
  const completePhis = w.enterLoop(header);
  header.setMerge(merge, latch, [random.pick(hints)]);
  const phi = variable ? undefined : addPhi(header, type, (): Instruction => count.start);
  const read = (): Instruction => w.offer(phi ?? w.load(variable as Instruction));
  const branch = (counter: Instruction, stay: Block, leave: Block): void => {
    const goesOn = w.compare(count.test, counter, count.limit);
    if (random.chance(0.8)) w.end(Op.BranchConditional, [goesOn], [stay, leave]);
    else w.end(Op.BranchConditional, [w.op(Op.LogicalNot, goesOn)], [leave, stay]);
  };
  w.repeats *= count.trips;
  let atBoundary = (): void => exchangeAtBoundary(w);

  if (shape === "in one block") {
    read();
    simpleStatements(w, random.between(1, 3));
  } else {
    if (random.chance(0.15)) simpleStatements(w, 1);
    if (shape !== "in the header") goOnInNewBlock(w);
    // A test that comes after a branch cannot be merged into the header.
    if (shape !== "in the header" && w.program.family !== "basic" && random.chance(0.3)) {
      w.within({ break: null, continue: null, return: false }, (): void => ifElse(w, size / 4));
    }
    const counter = read();
    atBoundary = exchangeOfCounter(w, counter);
    if (shape !== "in the latch") {
      const [body, leave] = [w.newBlock(), shape === "by a break" ? w.newBlock() : merge];
      if (leave !== merge) w.block.setMerge(body);
      branch(counter, body, leave);
      if (leave !== merge && w.enter(leave)) {
        exchangeAtBoundary(w);
        simpleStatements(w, random.below(2));
        w.goTo(merge);
      }
      w.enter(body);
      atBoundary();
    }
    w.within({ break: merge, continue: latch }, (): void => {
      statements(w, size);
      if (w.isOpen && random.chance(0.08)) jump(w);
    });
    w.goTo(latch);
    if (w.enter(latch) && random.chance(0.2)) {
      w.within({ break: null, continue: null, return: false }, (): void => statements(w, size / 2));
    }
  }

  if (w.isOpen) {
    const next = w.with(count.step[0], read(), count.step[1]);
    if (variable) w.store(variable, next);
    if (shape === "in the latch" || shape === "in one block") branch(w.offer(next), header, merge);
    else w.goTo(header);
    phi?.setArg(1, next);
  } else branchTo(w.block, header);
  completePhis();
  w.repeats = outerRepeats;
  w.enter(merge);
  atBoundary();
}

function goOnInNewBlock(w: Writer): void {
  const next = w.newBlock();
  w.goTo(next);
  w.enter(next);
}
