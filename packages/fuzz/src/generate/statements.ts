import {
  type Block,
  Decoration,
  hasDecoration,
  type Instruction,
  isPointerType,
  literalWords,
  Op,
  pointeeOf,
  SelectionControl,
  widthOf,
} from "@spirvana/ir";
import { isFloat } from "../builder.js";
import { times } from "../random.js";
import { condition } from "./booleans.js";
import { integerBits } from "./constants.js";
import { guardedBranch, guardedValue } from "./guards.js";
import { partlyDefined, shortCircuit } from "./idioms.js";
import { loop } from "./loops.js";
import { reshape } from "./matrices.js";
import { accumulate, assign, copy, copyRow, observe, synchronize } from "./memory.js";
import {
  discard,
  exchange,
  exchangeAtBoundary,
  exchangeForBranch,
  flagSetBySome,
  uniformInArms,
} from "./neighbours.js";
import type { Program } from "./program.js";
import { readSharedTexel, readTexture } from "./textures.js";
import { rawValue, value } from "./values.js";
import { accessViews } from "./workgroup-blocks.js";
import type { Writer } from "./writer.js";

/** Writes one statement of roughly `size` instructions, if it is of a kind that has others in it. */
type Statement = (w: Writer, size: number) => void;
export type Statements = readonly (readonly [number, Statement])[];

/** The most instructions that one call may be expected to run, its repeats included. */
const MOST_CALL_COST: number = 1500;

/** Writes statements until about `size` instructions are written or none can follow. */
export function statements(w: Writer, size: number): void {
  const { simple, compound } = w.program.repertoire;
  const end = w.written + size;
  while (w.isOpen && w.written < end) {
    const rest = end - w.written;
    w.program.choose(rest > 6 && w.random.chance(0.4) ? compound : simple)(w, w.random.between(rest >> 2, rest));
  }
}

/** Writes statements that stay in one block. */
export function simpleStatements(w: Writer, count: number): void {
  for (let rest = count; rest > 0; rest--) w.program.choose(w.program.repertoire.simple)(w, 0);
}

export function leaveFunction(w: Writer): void {
  const type = w.fn.definition.valueType;
  if (type.op === Op.TypeVoid) w.end(Op.Return, [], []);
  else w.end(Op.ReturnValue, [value(w, type, w.random.below(3))], []);
}

/** Breaks, continues or returns, where one of them is allowed. */
export function jump(w: Writer): void {
  const target = loopExit(w);
  if (target && w.random.chance(0.8)) w.goTo(target);
  else if (w.exits.return && w.random.chance(w.fn === w.program.main ? 0.25 : 0.8)) {
    // The results are otherwise reported at the end, which this path skips.
    if (w.fn === w.program.main) observe(w, value(w, w.random.pick(w.program.types), 0));
    leaveFunction(w);
  }
}

function loopExit({ random, exits }: Writer): Block | undefined {
  return random.pick([exits.break, exits.continue].filter((exit): exit is Block => exit !== null));
}

function arm(w: Writer, block: Block, size: number, next: Block, isLast: boolean): void {
  w.enter(block);
  exchangeAtBoundary(w);
  if (w.random.chance(0.2)) assignRegister(w);
  else if (w.random.chance(0.9)) statements(w, size);
  // A merge block that nothing reaches would be a dead end, which a continue construct may not have.
  if (w.isOpen && (w.exits.return || !isLast) && w.random.chance(0.25)) jump(w);
  w.goTo(next);
}

export function ifElse(w: Writer, size: number): void {
  const { random } = w;
  const test = random.chance(0.2) ? shortCircuit(w) : condition(w);
  const merge = w.newBlock();
  const arms = times(random.between(1, 2), (): Block => w.newBlock());
  const hint = random.chance(0.9)
    ? SelectionControl.None
    : random.pick([SelectionControl.Flatten, SelectionControl.DontFlatten]);
  w.block.setMerge(merge, null, [hint]);
  w.end(Op.BranchConditional, [test], random.shuffled([...arms, merge].slice(0, 2)));
  const [first, second] = arms.map(
    (block: Block) => (): void => arm(w, block, size / arms.length, merge, block === arms.at(-1)),
  ) as [() => void, (() => void)?];
  if (second && random.chance(0.4)) random.echo(first, second);
  else for (const write of [first, second]) write?.();
  w.enter(merge);
  exchangeAtBoundary(w);
}

function guardedJump(w: Writer): void {
  const test = w.invocation && w.random.chance(0.5) ? flagSetBySome(w) : condition(w);
  const next = w.newBlock();
  const direct = w.random.chance(0.4) ? loopExit(w) : undefined;
  const taken = direct ?? w.newBlock();
  if (!direct || w.random.chance(0.3)) w.block.setMerge(next);
  w.end(Op.BranchConditional, [test], w.random.shuffled([taken, next]));
  if (!direct) {
    w.enter(taken);
    exchangeAtBoundary(w);
    simpleStatements(w, w.random.below(2));
    jump(w);
    w.goTo(next);
  }
  w.enter(next);
  exchangeAtBoundary(w);
}

function switchCases(w: Writer, size: number): void {
  const { random } = w;
  const type = random.pick(w.program.integers);
  const any = value(w, type, random.below(2));
  const selector = random.chance(0.75) ? w.with(Op.BitwiseAnd, any, random.pick([3, 3, 7])) : any;
  const merge = w.newBlock();
  const cases = times(random.between(1, 4), (): Block => w.newBlock());
  const fallback = random.chance(0.7) ? random.pick(cases) : merge;
  const labelled = [...cases, ...(random.chance(0.2) ? [merge] : [])].flatMap((block: Block): Block[] =>
    // Only a label gives a case its place in the order of fall-through.
    times(block === fallback && cases.length === 1 ? random.below(2) : random.pick([1, 1, 1, 2]), (): Block => block),
  );
  const labels = new Set<bigint>();
  while (labels.size < labelled.length) {
    labels.add(
      BigInt.asUintN(widthOf(type), random.chance(0.8) ? BigInt(random.below(6)) : integerBits(w, widthOf(type))),
    );
  }
  w.block.setMerge(merge);
  w.end(
    Op.Switch,
    [selector],
    [fallback, ...labelled],
    [...labels].flatMap((label) => literalWords(type, label)),
  );
  w.within({ break: merge }, (): void => {
    for (const [at, block] of cases.entries())
      arm(w, block, size / cases.length, (random.chance(0.3) && cases[at + 1]) || merge, at === cases.length - 1);
  });
  w.enter(merge);
}

function assignRegister(w: Writer): void {
  const { random, registers } = w;
  if (registers.length === 0) return;
  const at = random.below(registers.length);
  const old = w.offer(registers[at] as Instruction);
  const other = registers.findIndex((held, index): boolean => index !== at && held.type === old.type);
  if (other >= 0 && random.chance(0.25)) [registers[at], registers[other]] = [registers[other] as Instruction, old];
  else registers[at] = value(w, old.valueType, random.between(0, 2));
}

function call(w: Writer): void {
  const callee = w.random.pick(w.program.callees);
  if (!callee || callee.cost * w.repeats > MOST_CALL_COST) return;
  const args: Instruction[] = [];
  for (const parameter of callee.fn.parameters) {
    const type = parameter.valueType;
    args.push(isPointerType(type) ? pointerArgument(w, parameter, args) : value(w, type, w.random.below(2)));
  }
  const result = w.call(callee.fn, args);
  w.cost += callee.cost * w.repeats;
  if (result.valueType.op !== Op.TypeVoid) observe(w, w.offer(result));
}

/** Two parameters may point at one variable only if both say so. */
function pointerArgument(w: Writer, parameter: Instruction, earlier: readonly Instruction[]): Instruction {
  const mayAlias = hasDecoration(parameter, Decoration.Aliased);
  const isFree = (local: Instruction): boolean =>
    mayAlias || (!earlier.includes(local) && !hasDecoration(local, Decoration.Aliased));
  const shared = w.random.pick(w.locals.filter((local): boolean => local.type === parameter.type && isFree(local)));
  if (shared) return shared;
  const type = pointeeOf(parameter.valueType) as Instruction;
  const temporary = w.local(type);
  w.store(temporary, value(w, type, 0));
  return w.offer(temporary);
}

/** Does nearly the same thing twice, with something else in between. */
function repeat(w: Writer): void {
  const write = (): void => w.random.pick([assign, accumulate, copy, call])(w);
  const { pool } = w;
  const known = pool.length;
  w.random.echo(
    (): void => {
      write();
      if (w.random.chance(0.5)) assign(w);
    },
    (): void => {
      pool.length = known;
      write();
    },
  );
}

/** A short float expression straight to the results, where no clamp or later store hides its last bit. */
function calculate(w: Writer): void {
  const type = w.random.pick(w.program.types.filter(isFloat));
  if (type) observe(w, rawValue(w, type, w.random.between(1, 2)));
}

const SIMPLE: Statements = [
  [6, assign],
  [2, accumulate],
  [4, assignRegister],
  [4, (w) => observe(w, value(w, w.random.pick(w.program.types), w.random.between(0, 4)))],
  [2, copy],
  [2, calculate],
  [0.3, copyRow],
  [4, call],
  [0.3, synchronize],
  [1.5, repeat],
];

const COMPOUND: Statements = [
  [5, ifElse],
  [2, guardedJump],
  [2, switchCases],
  [0.7, (w) => partlyDefined(w)],
  [5, (w, size) => loop(w, size)],
];

/** The statements that a program's family and features allow. */
export function repertoireOf({ features, invocations }: Program): Program["repertoire"] {
  const only = (isAllowed: boolean, ...entries: Statements): Statements => (isAllowed ? entries : []);
  return {
    simple: [
      ...SIMPLE,
      ...only(features.textures, [3, readTexture], [1, readSharedTexel]),
      ...only(features.matrices, [3, reshape]),
      ...only(features.nanGuards, [5, guardedValue]),
      ...only(features.workgroupBlocks, [5, accessViews]),
      ...only(invocations > 1, [4, exchange]),
    ],
    compound: [
      ...COMPOUND,
      ...only(features.nanGuards, [1, guardedBranch]),
      ...only(features.discards, [3, discard]),
      ...only(invocations > 1, [1.5, exchangeForBranch], [0.7, uniformInArms]),
    ],
  };
}
