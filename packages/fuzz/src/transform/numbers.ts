import {
  Capability,
  Decoration,
  decorate,
  type Instruction,
  isSigned,
  type Module,
  Op,
  scalarBits,
  widthOf,
} from "@spirvana/ir";
import { type Bits, type Float, f16, floatOfWidth, Rounding } from "@spirvana/numeric";
import { type Builder, isFloat, isInteger, structOf } from "../builder.js";
import { hiddenZero } from "./opaque.js";
import { onOperand } from "./operands.js";
import type { Transformation } from "./transformation.js";

const bitsOf = (constant: Instruction): bigint => BigInt(scalarBits(constant) as Bits);
const isIntegerConstant = (value: Instruction): boolean =>
  value.op === Op.Constant && isInteger(value.valueType) && widthOf(value.valueType) <= 64;

/** Each spells the constant `c` by way of `k`, a value at a limit of the width. */
const INTEGER_SPELLINGS: readonly ((b: Builder, type: Instruction, c: bigint, k: bigint) => Instruction)[] = [
  (b, type, c, k) => b.with(Op.IAdd, b.number(type, c - k), k),
  (b, type, c, k) => b.with(Op.ISub, b.number(type, k), k - c),
  (b, type, c, k) => b.with(Op.BitwiseXor, b.number(type, c ^ k), k),
  (b, type, c) => b.op(Op.SNegate, b.number(type, -c)),
  (b, type, c) => b.op(Op.Not, b.number(type, ~c)),
  (b, type, c, k) => b.with(Op.IMul, b.number(type, c * inverse(k | 1n)), k | 1n),
  (b, type, c, k) => {
    const top = widthOf(type) - 1;
    const sign = b.with(Op.ShiftRightArithmetic, b.number(type, k), top);
    return b.with(Op.IAdd, sign, c + (k >> BigInt(top)));
  },
  (b, type, c, k) => {
    const width = widthOf(type);
    const read = isSigned(type) ? BigInt.asIntN(width, k) : k;
    const op = isSigned(type) ? Op.SMulExtended : Op.UMulExtended;
    const square = b.emit(op, structOf(b.module, [type, type]), [b.number(type, k), b.number(type, k)]);
    return b.with(Op.IAdd, b.extract(square, 1), c - ((read * read) >> BigInt(width)));
  },
];

/** The inverse of an odd number modulo 2^64. Each step of Newton's method doubles the bits that are right. */
function inverse(odd: bigint): bigint {
  let result = odd;
  for (let step = 0; step < 5; step++) result = BigInt.asUintN(64, result * (2n - odd * result));
  return result;
}

export const rebuildInteger: Transformation = onOperand(isIntegerConstant, (b, value, random) =>
  random.pick(INTEGER_SPELLINGS)(b, value.valueType, bitsOf(value), random.edge(widthOf(value.valueType))),
);

const largestSigned = (type: Instruction): bigint => (1n << BigInt(widthOf(type) - 1)) - 1n;

/** A large divisor makes `(a % b + b) % b` overflow. Vulkan defines no remainder of a negative, so there is none. */
export const rebuildByModulo: Transformation = onOperand(
  (value) => isIntegerConstant(value) && bitsOf(value) < largestSigned(value.valueType),
  (b, value, random) => {
    const type = value.valueType;
    const [c, most] = [bitsOf(value), largestSigned(type)];
    const room = most - c;
    const divisor = most - ((random.chance(0.5) ? BigInt(random.below(3)) : random.bits(64)) % room);
    const multiple = random.chance(0.5) ? 0n : room / divisor;
    return b.with(random.pick([Op.SMod, Op.SMod, Op.SRem]), b.number(type, c + multiple * divisor), divisor);
  },
);

export const rebuildBoolean: Transformation = onOperand(
  ({ op }) => op === Op.ConstantTrue || op === Op.ConstantFalse,
  (b, value, random) => {
    const [left, right] = [random.edge(32), random.edge(32)];
    const signed = random.chance(0.5);
    const isLess = signed ? BigInt.asIntN(32, left) < BigInt.asIntN(32, right) : left < right;
    const [less, notLess] = signed ? [Op.SLessThan, Op.SGreaterThanEqual] : [Op.ULessThan, Op.UGreaterThanEqual];
    return b.compare(
      isLess === (value.op === Op.ConstantTrue) ? less : notLess,
      b.number(b.uint, left),
      b.number(b.uint, right),
    );
  },
);

const formatOf = (value: Instruction): Float => floatOfWidth(widthOf(value.valueType)) as Float;

/** Zeros, subnormals, infinities and NaNs are left alone, since arithmetic need not keep them. */
const isNormalConstant = (value: Instruction): boolean =>
  value.op === Op.Constant && isFloat(value.valueType) && formatOf(value).isNormal(scalarBits(value) as Bits);

/** Forbids reassociation, after which an exact operation need not be. A kernel allows none to begin with. */
function pinned({ capabilities }: Module, inst: Instruction): Instruction {
  if (capabilities.has(Capability.FloatControls2)) decorate(inst, Decoration.FPFastMathMode, [0]);
  else if (capabilities.has(Capability.Shader)) decorate(inst, Decoration.NoContraction);
  return inst;
}

/** Only exact operations on normal numbers, so that no rounding or denormal mode matters. */
export const rebuildFloat: Transformation = onOperand(isNormalConstant, (b, value, random) => {
  const format = formatOf(value);
  const c = scalarBits(value) as Bits;
  const spell = (op: Op, ...operands: Bits[]): Instruction => {
    const args = operands.map((bits: Bits): Instruction => b.bits(value.valueType, bits));
    return pinned(b.module, b.emit(op, value.valueType, args));
  };
  if (random.chance(0.5)) {
    const exponent = random.pick([format.maxExponent, format.minExponent, 1, -1]);
    const scaled = format.ldexp(c, -exponent);
    if (format.isNormal(scaled) && format.ldexp(scaled, exponent) === c)
      return spell(Op.FMul, scaled, format.ldexp(format.one, exponent));
  }
  const near = format.ldexp(
    format.one,
    (format.exponent(c) as number) + random.between(-format.precision, format.precision - 1),
  );
  const rest = format.sub(c, near, Rounding.TowardPositive);
  const isExact = rest === format.sub(c, near, Rounding.TowardNegative);
  return isExact && format.isNormal(near) && format.isNormal(rest)
    ? spell(Op.FAdd, near, rest)
    : spell(Op.FNegate, format.neg(c));
});

function asHalf(value: Instruction): number | undefined {
  const [format, bits] = [formatOf(value), scalarBits(value) as Bits];
  const half = f16.convert(format, bits);
  return f16.isNormal(half) && format.convert(f16, half) === bits ? half : undefined;
}

/** Widens a half: as a type where the module has halves, and from a packed pair where it has not. */
export const rebuildFromHalf: Transformation = onOperand(
  (value, _user, { capabilities }) =>
    isNormalConstant(value) &&
    widthOf(value.valueType) === 32 &&
    capabilities.has(Capability.Shader) &&
    asHalf(value) !== undefined,
  (b, value, random) => {
    const { types, capabilities } = b.module;
    const half = asHalf(value) as number;
    if (capabilities.has(Capability.Float16))
      return b.emit(Op.FConvert, value.valueType, [b.bits(types.float(16), half)]);
    const lanes = random.shuffled([half, random.pick([f16.maxFinite, f16.minNormal])]) as [number, number];
    const packed = b.number(b.uint, lanes[0] + lanes[1] * 0x10000);
    return b.extract(b.emit(Op.GlslUnpackHalf2x16, types.vector(value.valueType, 2), [packed]), lanes.indexOf(half));
  },
);

export const rebuildFromBits: Transformation = onOperand(
  (value) => isNormalConstant(value) && widthOf(value.valueType) === 32,
  (b, value, random) => {
    const bits = random.chance(0.5)
      ? b.number(b.uint, bitsOf(value))
      : b.with(Op.BitwiseOr, hiddenZero(b, random), bitsOf(value));
    return b.emit(Op.Bitcast, value.valueType, [bits]);
  },
);

/** Each does something to `x` and undoes it. `x` is read once, as an undefined value may differ at each use. */
const ROUND_TRIPS: readonly ((b: Builder, x: Instruction, k: bigint) => Instruction)[] = [
  (b, x, k) => b.with(Op.ISub, b.with(Op.IAdd, x, k), k),
  (b, x, k) => b.with(Op.BitwiseXor, b.with(Op.BitwiseXor, x, k), k),
  (b, x, k) => b.with(Op.IMul, b.with(Op.IMul, x, k | 1n), inverse(k | 1n)),
  (b, x) => b.with(Op.IAdd, b.op(Op.Not, b.op(Op.SNegate, x)), 1),
  (b, x, k) => b.op(Op.ISub, b.number(x.valueType, k), b.op(Op.ISub, b.number(x.valueType, k), x)),
];

export const integerRoundTrip: Transformation = onOperand(
  ({ valueType }) => isInteger(valueType) && widthOf(valueType) <= 64,
  (b, value, random) => random.pick(ROUND_TRIPS)(b, value, random.edge(widthOf(value.valueType))),
);
