// Shapes that passes look for and that chance alone would seldom make.

import { addPhi, type Block, type Instruction, Op, partCount, partType } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { arrayOf, isFloat } from "../builder.js";
import { isOrdinary } from "../transform/operands.js";
import { condition } from "./booleans.js";
import { constant, STORED } from "./constants.js";
import { follow, input, observe } from "./memory.js";
import { anyPath } from "./paths.js";
import { ranged } from "./ranges.js";
import { simpleStatements } from "./sequences.js";
import { confine, value } from "./values.js";
import type { Production, Writer } from "./writer.js";

/** Writes `if (test) { write }`, or its opposite, and gives the header. */
export function when(w: Writer, test: Instruction, truth: boolean, write: () => void): Block {
  const header = w.block;
  const [arm, merge] = [w.newBlock(), w.newBlock()];
  header.setMerge(merge);
  w.end(Op.BranchConditional, [test], truth ? [arm, merge] : [merge, arm]);
  w.enter(arm);
  write();
  w.goTo(merge);
  w.enter(merge);
  return header;
}

/** `a && b` or `a || b`, as a phi. */
export function shortCircuit(w: Writer): Instruction {
  const first = condition(w);
  const isAnd = w.random.chance(0.5);
  const skipped = w.random.chance(0.5) ? first : w.module.constants.bool(!isAnd);
  let second = first;
  const header = when(w, first, isAnd, (): void => {
    second = w.random.chance(0.2) ? shortCircuit(w) : condition(w);
  });
  return w.offer(addPhi(w.block, first.valueType, (from: Block): Instruction => (from === header ? skipped : second)));
}

/** A variable that is written only under a condition, and read only under the same one. */
export function partlyDefined(w: Writer): void {
  const { random } = w;
  const type = random.pick(w.program.types);
  const [local, test] = [w.local(type), condition(w)];
  const { path, part } = anyPath(random, type, 0);
  // Pointers into it stay out of the pool, where other statements would read through them.
  const pointer = (): Instruction =>
    w.chain(
      local,
      part,
      path.map((index): Instruction => w.number(w.uint, index)),
    );
  when(w, test, true, (): void => void w.store(path.length === 0 ? local : pointer(), value(w, part, 1)));
  simpleStatements(w, random.below(2));
  when(w, test, true, (): void => observe(w, w.load(pointer())));
}

/** Indexes a local array that is filled once, with constants or with a copy of the uniform buffer's table. */
export const lookUp: Production = (w, type) => {
  if (!isOrdinary(w.module, type)) return undefined;
  const { random } = w;
  const length = random.between(2, 4);
  const arrayType = arrayOf(w.module, type, length);
  const source = w.program.table;
  const isCopy = type === w.module.types.vector(w.uint, 4) && random.chance(0.7);
  const parts = tabulate(
    length,
    (at: number): Instruction => (isCopy ? w.load(follow(w, source, [0, at], 0)) : constant(w, type)),
  );
  const table = w.local(arrayType);
  if (random.chance(0.5)) w.store(table, w.emit(Op.CompositeConstruct, arrayType, parts));
  else for (const [at, part] of parts.entries()) w.store(w.chain(table, type, [w.number(w.uint, at)]), part);
  return w.load(w.chain(table, type, [confine(w, input(w, w.uint), length)]));
};

/** One operation spelled out lane by lane, as a scalarizing compiler leaves it. */
export const laneByLane: Production = (w, type, depth) => {
  const { random } = w;
  if (type.op !== Op.TypeVector || type.arg0.op === Op.TypeBool) return undefined;
  const ops = isFloat(type) ? [Op.FAdd, Op.FSub, Op.FMul] : [Op.IAdd, Op.ISub, Op.IMul, Op.BitwiseXor, Op.GlslSMax];
  const [op, left] = [random.pick(ops), value(w, type, depth)];
  const right = random.pick([
    (): Instruction => value(w, type, 0),
    (): Instruction => value(w, partType(type, 0), 0),
    (): undefined => undefined,
  ])();
  const lanes = tabulate(partCount(type) as number, (lane: number): Instruction => {
    const from = (source: Instruction): Instruction =>
      source.type === type ? w.extract(source, random.chance(0.9) ? lane : 0) : source;
    const operands = [from(left), right ? from(right) : constant(w, type.arg0)] as const;
    return w.op(random.chance(0.9) ? op : random.pick(ops), ...operands);
  });
  const result = w.emit(Op.CompositeConstruct, type, lanes);
  return isFloat(type) ? ranged(w, result, STORED.bound ** 2) : result;
};
