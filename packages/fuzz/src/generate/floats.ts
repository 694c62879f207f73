import {
  Decoration,
  decorate,
  type Instruction,
  isSigned,
  laneCount,
  Op,
  scalarBits,
  scalarOf,
  widthOf,
} from "@spirvana/ir";
import { type Float, floatOfWidth } from "@spirvana/numeric";
import { STORED } from "./constants.js";
import { below } from "./integers.js";
import { partner, rawValue, value } from "./values.js";
import type { Production, Productions, Range, Writer } from "./writer.js";

const ROUNDED: number = Number.POSITIVE_INFINITY;

/** Operands of arithmetic stay below this, so that no product or short sum of products overflows. */
function operandBound(type: Instruction): number {
  return widthOf(type) === 16 ? 64 : 2 ** 14;
}

function rangeOf(w: Writer, float: Instruction): Range {
  if (float.op === Op.ConstantComposite) return union(float.args().map((lane): Range => rangeOf(w, lane)));
  if (float.op !== Op.Constant) return w.ranges.get(float) ?? STORED;
  const number = (floatOfWidth(widthOf(float.valueType)) as Float).toNumber(scalarBits(float) as number);
  const fractionBits = [0, 1, 2].find((bits: number): boolean => Number.isInteger(number * 2 ** bits)) ?? ROUNDED;
  return { bound: Math.abs(number), fractionBits };
}

function union(ranges: readonly Range[]): Range {
  return {
    bound: Math.max(...ranges.map(({ bound }: Range): number => bound)),
    fractionBits: Math.max(...ranges.map(({ fractionBits }: Range): number => fractionBits)),
  };
}

/** Records a result's range. It counts as exact only if a half could hold it. */
export function ranged(w: Writer, result: Instruction, bound: number, fractionBits: number = ROUNDED): Instruction {
  const isExact = fractionBits <= 10 && bound * 2 ** fractionBits <= 2048;
  w.ranges.set(result, { bound, fractionBits: isExact ? fractionBits : ROUNDED });
  return result;
}

/** Clamps a float that could pass `bound`. Where infinities and NaNs are defined, only if the user `insists`. */
export function limited(w: Writer, float: Instruction, bound: number, insists: boolean = false): Instruction {
  const isIeee = w.program.dialect === "ieee";
  const range = rangeOf(w, float);
  if (isIeee ? !insists : range.bound <= bound) return float;
  const ends = [-bound, bound].map((end: number): Instruction => w.number(float.valueType, end));
  return ranged(w, w.op(isIeee ? Op.GlslNClamp : Op.GlslFClamp, float, ...ends), bound, range.fractionBits);
}

/** A float that is the same on every device of the dialect, so that a branch, an integer or a step may depend on it. */
export function decisive(w: Writer, type: Instruction, depth: number): Instruction {
  const float = rawValue(w, type, depth);
  const isExact = w.program.dialect !== "portable" || rangeOf(w, float).fractionBits !== ROUNDED;
  return isExact ? float : w.offer(quarters(w, value(w, w.shapedLike(type, w.uint), 0), type));
}

/** A float from the low bits of a word: a multiple of a quarter from -16 to 16. */
export function quarters(w: Writer, word: Instruction, type: Instruction): Instruction {
  // Small words, the commonest inputs, give both signs and both zeros.
  const centred = w.with(Op.ISub, w.with(Op.BitwiseAnd, word, 31), w.random.pick([0, 1, 2, 16]));
  return ranged(w, w.with(Op.FMul, w.emit(Op.ConvertSToF, type, [centred]), w.random.pick([0.25, -0.25, -0.5])), 16, 2);
}

function operand(w: Writer, type: Instruction, depth: number): Instruction {
  return limited(w, rawValue(w, type, depth), operandBound(type));
}

function operands(w: Writer, type: Instruction, depth: number): [Instruction, Instruction] {
  const first = operand(w, type, depth);
  return w.random.shuffled([first, limited(w, partner(w, first, depth), operandBound(type))]) as [
    Instruction,
    Instruction,
  ];
}

function sometimesPrecise(w: Writer, result: Instruction): Instruction {
  if (w.random.chance(0.05)) decorate(result, Decoration.NoContraction);
  return result;
}

const sum: Production = (w, type, depth) => {
  const pair = operands(w, type, depth);
  const [a, b] = pair.map((float): Range => rangeOf(w, float)) as [Range, Range];
  const result = sometimesPrecise(w, w.op(w.random.pick([Op.FAdd, Op.FSub]), ...pair));
  return ranged(w, result, a.bound + b.bound, Math.max(a.fractionBits, b.fractionBits));
};

const product: Production = (w, type, depth) => {
  const byScalar = laneCount(type) > 1 && w.random.chance(0.4);
  const [left, right] = byScalar
    ? [operand(w, type, depth), operand(w, scalarOf(type), depth)]
    : operands(w, type, depth);
  const [a, b] = [rangeOf(w, left), rangeOf(w, right)];
  const result = sometimesPrecise(w, w.op(byScalar ? Op.VectorTimesScalar : Op.FMul, left, right));
  return ranged(w, result, a.bound * b.bound, a.fractionBits + b.fractionBits);
};

/** A value from 1 up. */
function positive(w: Writer, type: Instruction, depth: number): Instruction {
  const float = operand(w, type, depth);
  return ranged(w, w.with(Op.FAdd, w.op(Op.GlslFAbs, float), 1), rangeOf(w, float).bound + 1);
}

const quotient: Production = (w, type, depth) => {
  const { random } = w;
  if (w.program.dialect === "ieee") return w.op(Op.FDiv, ...operands(w, type, depth));
  const dividend = operand(w, type, depth);
  const divisor = random.chance(0.6)
    ? w.number(type, random.pick([1, -1, 2, 4, 0.5, 3, -10]))
    : positive(w, type, depth);
  return ranged(w, w.op(Op.FDiv, dividend, divisor), rangeOf(w, dividend).bound * 2);
};

const remainder: Production = (w, type, depth) => {
  if (w.program.dialect !== "finite") return undefined;
  const op = w.random.pick([Op.FMod, Op.FRem]);
  return ranged(w, w.with(op, operand(w, type, depth), w.random.pick([1, 2, -2, 3, 0.5])), 3);
};

const signChange: Production = (w, type, depth) => {
  const float = rawValue(w, type, depth);
  const { bound, fractionBits } = rangeOf(w, float);
  return ranged(w, w.op(w.random.pick([Op.FNegate, Op.FNegate, Op.GlslFAbs]), float), bound, fractionBits);
};

/** `FMin` and `FMax` may give either operand if one is a NaN. */
const extreme: Production = (w, type, depth) => {
  const ops = [Op.GlslNMin, Op.GlslNMax, ...(w.program.dialect === "ieee" ? [] : [Op.GlslFMin, Op.GlslFMax])];
  const pair = operands(w, type, depth);
  const { bound, fractionBits } = union(pair.map((float): Range => rangeOf(w, float)));
  return ranged(w, w.op(w.random.pick(ops), ...pair), bound, fractionBits);
};

const saturation: Production = (w, type, depth) => {
  const op = w.program.dialect === "ieee" ? Op.GlslNClamp : Op.GlslFClamp;
  return ranged(w, w.op(op, rawValue(w, type, depth), w.number(type, w.random.pick([0, 0, -1])), w.number(type, 1)), 1);
};

const rounding: Production = (w, type, depth) => {
  const float = limited(w, decisive(w, type, depth), operandBound(type));
  const { bound, fractionBits } = rangeOf(w, float);
  const op = w.random.pick([Op.GlslFloor, Op.GlslCeil, Op.GlslTrunc, Op.GlslRoundEven, Op.GlslFract, Op.FSub]);
  if (op === Op.FSub) return ranged(w, w.op(op, float, w.op(Op.GlslFloor, float)), 1, fractionBits);
  return ranged(w, w.op(op, float), bound + 1, fractionBits);
};

/** Limits a production to finite operands: what its operation makes of a NaN or an infinity is not pinned down. */
const finite =
  (production: Production): Production =>
  (w, type, depth) =>
    w.program.dialect === "ieee" ? undefined : production(w, type, depth);

const step: Production = (w, type, depth) => {
  const float = decisive(w, type, depth);
  return ranged(
    w,
    w.random.chance(0.5) ? w.op(Op.GlslFSign, float) : w.op(Op.GlslStep, decisive(w, type, 0), float),
    1,
    0,
  );
};

const fused: Production = (w, type, depth) => {
  const three = [...operands(w, type, depth), operand(w, type, 0)] as const;
  const { bound } = union(three.map((float): Range => rangeOf(w, float)));
  return ranged(w, w.op(w.random.pick([Op.GlslFma, Op.GlslFMix]), ...three), 2 * bound * (bound + 1));
};

const elementary: Production = (w, type, depth) => {
  const { random } = w;
  if (widthOf(type) === 64) return undefined;
  if (random.chance(0.4)) {
    const op = random.pick([Op.GlslSin, Op.GlslCos, Op.GlslExp2, Op.GlslExp, Op.GlslAtan]);
    return ranged(w, w.op(op, limited(w, rawValue(w, type, depth), 3)), 21);
  }
  const base = limited(w, positive(w, type, depth), STORED.bound);
  if (random.chance(0.3))
    return ranged(w, w.with(Op.GlslPow, base, random.pick([0, 0.5, 1, 2, -1])), STORED.bound ** 2);
  return ranged(w, w.op(random.pick([Op.GlslSqrt, Op.GlslInverseSqrt, Op.GlslLog2, Op.GlslLog]), base), 8);
};

const dot: Production = (w, type, depth) => {
  if (laneCount(type) !== 1) return undefined;
  const pair = operands(w, w.module.types.vector(type, w.random.between(2, 4)), depth);
  return ranged(w, w.emit(Op.Dot, type, pair), 4 * rangeOf(w, pair[0]).bound * rangeOf(w, pair[1]).bound);
};

const matrixProduct: Production = (w, type, depth) => {
  const matrix = w.program.types.find((other): boolean => other.op === Op.TypeMatrix && other.arg0 === type);
  if (!matrix) return undefined;
  const vector = value(w, w.module.types.vector(scalarOf(type), matrix.literal(0)), depth);
  return ranged(w, w.emit(Op.MatrixTimesVector, type, [value(w, matrix, depth), vector]), 4 * STORED.bound ** 2);
};

const fromInteger: Production = (w, type, depth) => {
  const source = w.shapedLike(type, w.random.pick(w.program.integers));
  const op = isSigned(source) ? Op.ConvertSToF : Op.ConvertUToF;
  if (w.program.dialect === "ieee") {
    const asBits = widthOf(source) === widthOf(type) && w.random.chance(0.5);
    return w.emit(asBits ? Op.Bitcast : op, type, [value(w, source, depth)]);
  }
  if (widthOf(type) === 16 || w.random.chance(0.7))
    return ranged(w, w.emit(op, type, [below(w, source, 16, depth)]), 15, 0);
  return ranged(w, w.emit(op, type, [value(w, source, depth)]), 2 ** widthOf(source), 0);
};

const conversion: Production = (w, type, depth) => {
  const source = w.shapedLike(type, w.random.pick(w.program.floats));
  if (source === type) return undefined;
  const float = limited(w, rawValue(w, source, depth), operandBound(type));
  const { bound, fractionBits } = rangeOf(w, float);
  return ranged(w, w.emit(Op.FConvert, type, [float]), bound, fractionBits);
};

export const FLOATS: Productions = [
  [8, sum],
  [6, product],
  [2, quotient],
  [0.5, remainder],
  [3, signChange],
  [2, extreme],
  [1, saturation],
  [2, rounding],
  [1, finite(step)],
  [1, finite(fused)],
  [1, finite(elementary)],
  [1, dot],
  [2, matrixProduct],
  [3, fromInteger],
  [2, conversion],
];
