import { Decoration, hasDecoration, type Instruction, isPointerType, Op, pointeeOf } from "@spirvana/ir";
import { isFloat } from "../builder.js";
import { BOOLEANS } from "./booleans.js";
import { checkedReads, repeatedTest } from "./bounds-checks.js";
import { assignRegister, guardedJump, ifElse, switchCases } from "./branches.js";
import { MOVES } from "./composites.js";
import { FLOATS } from "./floats.js";
import { guardedBranch, guardedValue } from "./guards.js";
import { partlyDefined } from "./idioms.js";
import { INTEGERS } from "./integers.js";
import { filterLoop } from "./invariants.js";
import { scratchVariables } from "./lifetimes.js";
import { highlight } from "./lighting.js";
import { loop } from "./loops.js";
import { reshape } from "./matrices.js";
import { accumulate, assign, copy, copyRow, input, loadOf, observe, synchronize } from "./memory.js";
import { discard, exchange, exchangeForBranch, uniformInArms } from "./neighbours.js";
import type { Program } from "./program.js";
import { readSharedTexel, readTexture } from "./textures.js";
import { rawValue, value } from "./values.js";
import { accessViews } from "./workgroup-blocks.js";
import type { Repertoire, Statements, Writer } from "./writer.js";

/** The most instructions that one call may be expected to run, its repeats included. */
const MOST_CALL_COST: number = 1500;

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
  [0.7, partlyDefined],
  [5, loop],
];

/** What a program's family and features allow. */
export function repertoireOf({ features, floats, invocations }: Program): Repertoire {
  const only = (isAllowed: boolean, ...entries: Statements): Statements => (isAllowed ? entries : []);
  return {
    simple: [
      ...SIMPLE,
      ...only(features.textures, [3, readTexture], [1, readSharedTexel]),
      ...only(features.matrices, [3, reshape]),
      ...only(features.nanGuards, [5, guardedValue]),
      ...only(features.workgroupBlocks, [5, accessViews]),
      ...only(features.gpuIdioms && floats.length !== 0, [1.5, highlight]),
      ...only(invocations > 1, [4, exchange]),
    ],
    compound: [
      ...COMPOUND,
      ...only(features.nanGuards, [1, guardedBranch]),
      ...only(features.gpuIdioms, [4, checkedReads], [3, repeatedTest], [4, filterLoop], [3, scratchVariables]),
      ...only(features.discards, [3, discard]),
      ...only(invocations > 1, [1.5, exchangeForBranch], [0.7, uniformInArms]),
    ],
    integers: INTEGERS,
    floats: FLOATS,
    booleans: BOOLEANS,
    moves: MOVES,
    read: (w, type) => (w.random.chance(0.75) && loadOf(w, type)) || input(w, type),
  };
}
