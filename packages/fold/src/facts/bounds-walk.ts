// Walks from one lane of a float to its operands, a few levels deep, and works out its bounds on the way back.
import { type Instruction, isConstant, Op } from "@spirvana/ir";
import { laneBits, sortOf } from "../language/lanes.js";
import { floatOf, Kind } from "../language/terms.js";
import {
  absolute,
  arithmetic,
  type Bounds,
  boundsOfNumber,
  clamped,
  isFiniteWithin,
  joinBounds,
  maximum,
  minimum,
  negated,
  rounded,
  UNBOUNDED,
} from "./float-bounds.js";
import { domainFor, integerFactsOf } from "./integer-walk.js";
import { isOpaque } from "./limits.js";

/** Whether an `FMin`, `FMax` or `FClamp` is taken to give its other operand for a NaN, as the N forms must. */
export type IsGuard = (extreme: Instruction) => boolean;

export function boundsOf(value: Instruction, lane: number, depth: number, isGuard: IsGuard): Bounds {
  if (isConstant(value)) {
    const f = floatOf(sortOf(value.valueType));
    const bits = laneBits(value, lane);
    return bits === undefined ? UNBOUNDED : boundsOfNumber(f, f.toNumber(bits));
  }
  if (depth === 0 || isOpaque(value)) return UNBOUNDED;
  const { op } = value;
  const operand = (index: number): Bounds => boundsOf(value.arg(index), lane, depth - 1, isGuard);
  switch (op) {
    case Op.FAdd:
    case Op.FSub:
    case Op.FMul:
    case Op.FDiv:
    case Op.VectorTimesScalar: {
      const first = operand(0);
      return isFiniteWithin(first) ? arithmetic(op, floatOf(sortOf(value.valueType)), first, operand(1)) : UNBOUNDED;
    }
    case Op.FNegate:
      return negated(operand(0));
    case Op.GlslFAbs:
      return absolute(operand(0));
    case Op.GlslFMin:
    case Op.GlslNMin:
      return minimum(operand(0), operand(1), op === Op.GlslNMin || isGuard(value));
    case Op.GlslFMax:
    case Op.GlslNMax:
      return maximum(operand(0), operand(1), op === Op.GlslNMax || isGuard(value));
    case Op.GlslFClamp:
    case Op.GlslNClamp:
      return clamped(operand(0), operand(1), operand(2), op === Op.GlslNClamp || isGuard(value));
    case Op.Select:
      return joinBounds(operand(1), operand(2));
    case Op.CompositeExtract:
      if (value.arg0.valueType.op !== Op.TypeVector) return UNBOUNDED;
      return boundsOf(value.arg0, value.literal(0), depth - 1, isGuard);
    case Op.ConvertUToF:
    case Op.ConvertSToF: {
      if (sortOf(value.arg0.valueType).kind !== Kind.Int) return UNBOUNDED;
      const [int, signed] = [domainFor(value.arg0).int, op === Op.ConvertSToF];
      const { umin, umax, smin, smax } = integerFactsOf(value.arg0, null, depth - 1);
      const [least, most] = [int.toNumber(signed ? smin : umin, signed), int.toNumber(signed ? smax : umax, signed)];
      return rounded(floatOf(sortOf(value.valueType)), least, most);
    }
    default:
      return UNBOUNDED;
  }
}
