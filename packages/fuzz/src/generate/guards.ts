// NaNs and infinities in programs that declare nothing about them, and the guards that authors write against them.
import { type Instruction, Op } from "@spirvana/ir";
import { when } from "./idioms.js";
import { input, observe, wildFloat } from "./memory.js";
import { quarters } from "./ranges.js";
import type { Writer } from "./writer.js";

type Stage = (w: Writer, x: Instruction) => Instruction;

/** A float that is often a NaN or an infinity. It stays out of the pool, whose floats are finite. */
function suspect(w: Writer, type: Instruction): Instruction {
  const word = (): Instruction => input(w, w.uint);
  if (w.random.chance(0.75)) return wildFloat(w, word(), type);
  return w.op(Op.FDiv, quarters(w, word(), type), quarters(w, word(), type));
}

/** Each has a range, or an identity, that holds for every number but not for NaN. */
const TEMPTATIONS: readonly Stage[] = [
  (w, x) => w.op(w.random.pick([Op.FMul, Op.FMul, Op.FSub, Op.FDiv]), x, x),
  (w, x) => w.op(w.random.pick([Op.GlslFAbs, Op.FNegate]), x),
  (w, x) => w.op(Op.GlslFract, x),
  (w, x) => w.op(Op.FSub, x, w.op(Op.GlslFloor, x)),
  (w, x) => w.with(w.random.pick([Op.FMul, Op.FAdd]), x, w.random.pick([0, 1, 2])),
];

const limit = (w: Writer, x: Instruction): Instruction => w.number(x.valueType, w.random.pick([0, 0, 1, 1, 0.5, -1]));

function test(w: Writer, x: Instruction, other: Instruction): Instruction {
  const { random } = w;
  if (random.chance(0.25)) return w.emit(random.pick([Op.IsNan, Op.IsInf]), w.module.types.bool(), [x]);
  const op = random.between(Op.FOrdEqual, Op.FUnordGreaterThanEqual);
  const [left, right] = random.shuffled([x, random.chance(0.15) ? x : other]) as [Instruction, Instruction];
  const result = w.compare(op, left, right);
  return random.chance(0.2) ? w.op(Op.LogicalNot, result) : result;
}

const GUARDS: readonly Stage[] = [
  (w, x) => w.op(w.random.pick([Op.GlslNMin, Op.GlslNMax]), x, limit(w, x)),
  (w, x) => w.op(Op.GlslNClamp, x, w.number(x.valueType, w.random.pick([0, -1])), w.number(x.valueType, 1)),
  (w, x) => {
    const other = w.random.chance(0.7) ? limit(w, x) : suspect(w, x.valueType);
    return w.emit(Op.Select, x.valueType, [test(w, x, other), ...w.random.shuffled([x, other])]);
  },
  (w, x) => {
    const ends = w.random.shuffled([0, 1]).map((end: number): Instruction => w.number(x.valueType, end));
    return w.emit(Op.Select, x.valueType, [test(w, x, limit(w, x)), ...ends]);
  },
];

function tempting(w: Writer): Instruction {
  let x = suspect(w, w.random.pick(w.program.floats));
  for (let count = w.random.below(3); count > 0; count--) x = w.random.pick(TEMPTATIONS)(w, x);
  return x;
}

export function guardedValue(w: Writer): void {
  let x = tempting(w);
  for (let count = w.random.pick([1, 1, 2]); count > 0; count--) x = w.random.pick(GUARDS)(w, x);
  observe(w, x);
}

export function guardedBranch(w: Writer): void {
  const x = tempting(w);
  when(w, test(w, x, limit(w, x)), w.random.chance(0.5), (): void => observe(w, input(w, w.uint)));
}
