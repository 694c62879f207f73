import { Decoration, decorate, type Instruction, isSigned, laneCount, Op, scalarOf, widthOf } from "@spirvana/ir";
import { STORED } from "./constants.js";
import { limited, ranged, rangeOf, union } from "./ranges.js";
import { below, decisive, partner, rawValue, value } from "./values.js";
import type { Production, Productions, Range, Writer } from "./writer.js";

/** Operands of arithmetic stay below this, so that no product or short sum of products overflows. */
function operandBound(type: Instruction): number {
  return widthOf(type) === 16 ? 64 : 2 ** 14;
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
