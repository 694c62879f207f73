import { Decoration, decorate, type Instruction, isSigned, laneCount, Op, widthOf } from "@spirvana/ir";
import { structOf } from "../builder.js";
import { integerBits, specializationConstant } from "./constants.js";
import { limited } from "./ranges.js";
import { below, decisive, partner, value } from "./values.js";
import type { Production, Productions, Writer } from "./writer.js";

/** The integer type of the same shape with the given sign. */
function signedAs(w: Writer, type: Instruction, signed: boolean): Instruction {
  return w.shapedLike(type, w.module.types.int(widthOf(type), signed));
}

/** An operand for an operation that ignores the signs of its types. */
function operand(w: Writer, type: Instruction, depth: number): Instruction {
  return value(w, w.random.chance(0.1) ? signedAs(w, type, !isSigned(type)) : type, depth);
}

const unary =
  (...ops: Op[]): Production =>
  (w, type, depth) =>
    w.emit(w.random.pick(ops), type, [value(w, type, depth)]);

const binary =
  (...ops: Op[]): Production =>
  (w, type, depth) => {
    const first = operand(w, type, depth);
    return w.emit(w.random.pick(ops), type, w.random.shuffled([first, partner(w, first, depth)]));
  };

const only32 =
  (production: Production): Production =>
  (w, type, depth) =>
    widthOf(type) === 32 ? production(w, type, depth) : undefined;

const shift: Production = (w, type, depth) => {
  const op = w.random.pick([Op.ShiftLeftLogical, Op.ShiftRightLogical, Op.ShiftRightArithmetic]);
  const countType = w.random.chance(0.7) ? type : w.shapedLike(type, w.random.pick(w.program.integers));
  const width = widthOf(type);
  const count = w.random.chance(0.5)
    ? w.number(countType, w.random.pick([0, 1, 1, 2, 3, 4, width / 2, width - 2, width - 1]))
    : below(w, countType, width, 0);
  return w.emit(op, type, [operand(w, type, depth), count]);
};

const unsignedDivision: Production = (w, type, depth) => {
  if (isSigned(type)) return undefined;
  const dividend = value(w, type, depth);
  const divisor = w.random.chance(0.6)
    ? w.number(type, BigInt.asUintN(widthOf(type), integerBits(w, widthOf(type))) || 1n)
    : w.with(w.random.pick([Op.BitwiseOr, Op.GlslUMax]), partner(w, dividend, depth), 1);
  return w.op(w.random.pick([Op.UDiv, Op.UMod]), dividend, divisor);
};

const signedDivision: Production = (w, type, depth) => {
  const { random } = w;
  const op = random.pick([Op.SDiv, Op.SRem, Op.SMod]);
  const width = widthOf(type);
  // Vulkan leaves a remainder undefined for negative operands.
  const mayBeNegative = op === Op.SDiv || w.program.dialect !== "portable";
  const mask = mayBeNegative ? -1n : (1n << BigInt(width - 1)) - 1n;
  const masked = (any: Instruction): Instruction => (mayBeNegative ? any : w.with(Op.BitwiseAnd, any, mask));
  const dividend = masked(value(w, type, depth));
  if (random.chance(0.6)) {
    const divisor = BigInt.asIntN(width, integerBits(w, width) & mask) || 1n;
    return w.with(op, divisor === -1n ? w.with(Op.BitwiseOr, dividend, 1) : dividend, divisor);
  }
  const even = w.with(Op.BitwiseAnd, value(w, type, depth), mask & -2n);
  return w.op(op, dividend, w.with(Op.BitwiseOr, even, 2));
};

const clamp: Production = (w, type, depth) => {
  const width = widthOf(type);
  const signed = w.random.chance(0.5);
  const [a, b] = [0, 1].map((): bigint => (signed ? BigInt.asIntN : BigInt.asUintN)(width, integerBits(w, width))) as [
    bigint,
    bigint,
  ];
  const ends = (a < b ? [a, b] : [b, a]).map((end: bigint): Instruction => w.number(type, end));
  return w.op(signed ? Op.GlslSClamp : Op.GlslUClamp, value(w, type, depth), ...ends);
};

const extended: Production = (w, type, depth) => {
  const op = isSigned(type) ? Op.SMulExtended : w.random.pick([Op.IAddCarry, Op.ISubBorrow, Op.UMulExtended]);
  const first = value(w, type, depth);
  const pair = w.emit(op, structOf(w.module, [type, type]), w.random.shuffled([first, partner(w, first, depth)]));
  return w.extract(w.offer(pair), w.random.below(2));
};

const bitField: Production = (w, type, depth) => {
  const op = w.random.pick([Op.BitFieldInsert, Op.BitFieldSExtract, Op.BitFieldUExtract]);
  const offset = w.random.pick([0, 0, 8, 16, 31, w.random.below(32)]);
  const field = w.random.chance(0.7)
    ? [offset, w.random.chance(0.3) ? 32 - offset : w.random.between(0, 32 - offset)].map((n) => w.number(w.uint, n))
    : [below(w, w.uint, 16, 0), below(w, w.uint, 17, 0)];
  const inserted = op === Op.BitFieldInsert ? [value(w, type, 0)] : [];
  return w.op(op, value(w, type, depth), ...inserted, ...field);
};

const conversion: Production = (w, type, depth) => {
  const source = value(w, w.shapedLike(type, w.random.pick(w.program.integers)), depth);
  const extendsSign = widthOf(source.valueType) !== widthOf(type) && w.random.chance(0.4);
  return extendsSign ? w.emit(Op.SConvert, type, [source]) : w.resize(source, type);
};

const repacking: Production = (w, type, depth) => {
  const scalar = w.random.pick(w.program.integers);
  const lanes = (widthOf(type) * laneCount(type)) / widthOf(scalar);
  if (![1, 2, 3, 4].includes(lanes)) return undefined;
  return w.emit(Op.Bitcast, type, [value(w, w.module.types.vector(scalar, lanes), depth)]);
};

const fromFloat: Production = (w, type, depth) => {
  const scalar = w.random.pick(w.program.floats);
  if (!scalar) return undefined;
  const source = decisive(w, w.shapedLike(type, scalar), depth);
  if (w.program.dialect === "ieee" && widthOf(scalar) === widthOf(type) && w.random.chance(0.6)) {
    // A NaN's payload is not promised.
    const isNan = w.emit(Op.IsNan, w.shapedLike(type, w.module.types.bool()), [source]);
    return w.emit(Op.Select, type, [isNan, w.number(type, 7), w.emit(Op.Bitcast, type, [source])]);
  }
  const small = limited(w, source, widthOf(type) === 8 ? 127 : 2048, true);
  if (isSigned(type)) return w.emit(Op.ConvertFToS, type, [small]);
  return w.emit(Op.ConvertFToU, type, [w.op(Op.GlslFAbs, small)]);
};

const withoutWrap: Production = (w, type, depth) => {
  if (w.module.version < 0x10400) return undefined;
  const op = w.random.pick([Op.IAdd, Op.IMul, Op.ISub]);
  const result = w.op(op, below(w, type, 8, depth), below(w, type, 16, depth));
  decorate(result, op === Op.ISub || w.random.chance(0.5) ? Decoration.NoSignedWrap : Decoration.NoUnsignedWrap);
  return result;
};

export const INTEGERS: Productions = [
  [8, binary(Op.IAdd)],
  [5, binary(Op.ISub)],
  [4, binary(Op.IMul)],
  [4, binary(Op.BitwiseAnd)],
  [3, binary(Op.BitwiseOr)],
  [4, binary(Op.BitwiseXor)],
  [3, binary(Op.GlslUMin, Op.GlslUMax, Op.GlslSMin, Op.GlslSMax)],
  [3, unary(Op.SNegate, Op.Not)],
  [1, unary(Op.GlslSAbs, Op.GlslSSign)],
  [1, only32(unary(Op.BitCount, Op.BitReverse, Op.GlslFindILsb, Op.GlslFindSMsb, Op.GlslFindUMsb))],
  [5, shift],
  [3, unsignedDivision],
  [3, signedDivision],
  [1, clamp],
  [1.5, extended],
  [1.5, only32(bitField)],
  [5, conversion],
  [1, repacking],
  [2, fromFloat],
  [0.7, withoutWrap],
  [0.3, (w, type) => (laneCount(type) === 1 && widthOf(type) === 32 ? specializationConstant(w, type) : undefined)],
];
