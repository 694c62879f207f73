import { Decoration, Op } from "@spirvana/ir";
import type { Bits, Integer } from "@spirvana/numeric";
import { type Builder, modifierOf, type Site, type Table } from "../site.js";
import { POISON, type ScalarOperation, UNDEFINED_BEHAVIOR } from "../values.js";
import { integer, integerTo, type OnBits } from "./builders.js";

type Lanewise = Builder<ScalarOperation>;

/** Wrapping arithmetic, unless a decoration promises that the result equals the unbounded one. */
function wrapping(
  make: (int: Integer) => OnBits,
  unbounded: (value: (a: Bits) => bigint, a: Bits, b: Bits) => bigint,
): Lanewise {
  return integer((int: Integer, site: Site): OnBits => {
    const wrapped = make(int);
    const noSignedWrap = modifierOf(site, Decoration.NoSignedWrap) !== undefined;
    const noUnsignedWrap = modifierOf(site, Decoration.NoUnsignedWrap) !== undefined;
    if (!noSignedWrap && !noUnsignedWrap) return wrapped;
    const overflows = (a: Bits, b: Bits, result: Bits, signed: boolean): boolean =>
      unbounded((x) => int.toBigInt(x, signed), a, b) !== int.toBigInt(result, signed);
    return (a, b, c, d) => {
      const result = wrapped(a, b, c, d);
      if (typeof result === "symbol" || typeof result === "boolean") return result;
      const broken =
        (noSignedWrap && overflows(a, b, result, true)) || (noUnsignedWrap && overflows(a, b, result, false));
      return broken ? UNDEFINED_BEHAVIOR : result;
    };
  });
}

function highestBit(int: Integer, a: Bits): number {
  return int.width - 1 - int.leadingZeros(a);
}

export const signedMin: Lanewise = /* @__PURE__ */ integer((int) => (a, b) => int.smin(a, b));
export const signedMax: Lanewise = /* @__PURE__ */ integer((int) => (a, b) => int.smax(a, b));
export const unsignedMin: Lanewise = /* @__PURE__ */ integer((int) => (a, b) => int.umin(a, b));
export const unsignedMax: Lanewise = /* @__PURE__ */ integer((int) => (a, b) => int.umax(a, b));
export const signedClamp: Lanewise = /* @__PURE__ */ integer(
  (int) => (a, low, high) => (int.slt(high, low) ? POISON : int.smin(int.smax(a, low), high)),
);
export const unsignedClamp: Lanewise = /* @__PURE__ */ integer(
  (int) => (a, low, high) => (int.ult(high, low) ? POISON : int.umin(int.umax(a, low), high)),
);

/** Integer and boolean instructions of the core, GLSL.std.450 and AMD sets. */
export function integerOperations(): Table<ScalarOperation> {
  return [
    [
      Op.IAdd,
      wrapping(
        (int) => (a, b) => int.add(a, b),
        (value, a, b) => value(a) + value(b),
      ),
    ],
    [
      Op.ISub,
      wrapping(
        (int) => (a, b) => int.sub(a, b),
        (value, a, b) => value(a) - value(b),
      ),
    ],
    [
      Op.IMul,
      wrapping(
        (int) => (a, b) => int.mul(a, b),
        (value, a, b) => value(a) * value(b),
      ),
    ],
    [
      Op.SNegate,
      wrapping(
        (int) => (a) => int.neg(a),
        (value, a) => -value(a),
      ),
    ],
    [Op.UDiv, integer((int) => (a, b) => int.udiv(a, b) ?? UNDEFINED_BEHAVIOR)],
    [Op.SDiv, integer((int) => (a, b) => int.sdiv(a, b) ?? UNDEFINED_BEHAVIOR)],
    [Op.UMod, integer((int) => (a, b) => int.umod(a, b) ?? UNDEFINED_BEHAVIOR)],
    [Op.SRem, integer((int) => (a, b) => int.srem(a, b) ?? UNDEFINED_BEHAVIOR)],
    [Op.SMod, integer((int) => (a, b) => int.smod(a, b) ?? UNDEFINED_BEHAVIOR)],

    [
      Op.ShiftLeftLogical,
      wrapping(
        (int) => (a, b) => int.shl(a, b) ?? POISON,
        (value, a, b) => value(a) << BigInt(b),
      ),
    ],
    [Op.ShiftRightLogical, integer((int) => (a, b) => int.lshr(a, b) ?? POISON)],
    [Op.ShiftRightArithmetic, integer((int) => (a, b) => int.ashr(a, b) ?? POISON)],
    [Op.BitwiseAnd, integer((int) => (a, b) => int.and(a, b))],
    [Op.BitwiseOr, integer((int) => (a, b) => int.or(a, b))],
    [Op.BitwiseXor, integer((int) => (a, b) => int.xor(a, b))],
    [Op.Not, integer((int) => (a) => int.not(a))],
    [Op.BitFieldInsert, integer((int) => (a, b, offset, count) => int.insertField(a, b, offset, count) ?? POISON)],
    [Op.BitFieldSExtract, integer((int) => (a, offset, count) => int.extractField(a, offset, count, true) ?? POISON)],
    [Op.BitFieldUExtract, integer((int) => (a, offset, count) => int.extractField(a, offset, count, false) ?? POISON)],
    [Op.BitReverse, integer((int) => (a) => int.reverse(a))],
    [Op.BitCount, integerTo((from, to) => (a) => to.fromNumber(from.popCount(a)))],

    [Op.IEqual, integer(() => (a, b) => a === b)],
    [Op.INotEqual, integer(() => (a, b) => a !== b)],
    [Op.ULessThan, integer((int) => (a, b) => int.ult(a, b))],
    [Op.ULessThanEqual, integer((int) => (a, b) => int.ule(a, b))],
    [Op.UGreaterThan, integer((int) => (a, b) => int.ult(b, a))],
    [Op.UGreaterThanEqual, integer((int) => (a, b) => int.ule(b, a))],
    [Op.SLessThan, integer((int) => (a, b) => int.slt(a, b))],
    [Op.SLessThanEqual, integer((int) => (a, b) => int.sle(a, b))],
    [Op.SGreaterThan, integer((int) => (a, b) => int.slt(b, a))],
    [Op.SGreaterThanEqual, integer((int) => (a, b) => int.sle(b, a))],

    [Op.LogicalEqual, () => (a, b) => a === b],
    [Op.LogicalNotEqual, () => (a, b) => a !== b],
    [Op.LogicalAnd, () => (a, b) => a === true && b === true],
    [Op.LogicalOr, () => (a, b) => a === true || b === true],
    [Op.LogicalNot, () => (a) => !a],

    [Op.GlslSAbs, integer((int) => (a) => int.abs(a))],
    [Op.GlslSSign, integer((int) => (a) => int.smin(int.smax(a, int.allOnes), int.one))],
    [Op.GlslSMin, signedMin],
    [Op.GlslSMax, signedMax],
    [Op.GlslUMin, unsignedMin],
    [Op.GlslUMax, unsignedMax],
    [Op.GlslSClamp, signedClamp],
    [Op.GlslUClamp, unsignedClamp],
    [Op.GlslFindILsb, integerTo((from, to) => (a) => to.fromNumber(a === from.zero ? -1 : from.trailingZeros(a)))],
    [Op.GlslFindUMsb, integerTo((from, to) => (a) => to.fromNumber(highestBit(from, a)))],
    [
      Op.GlslFindSMsb,
      integerTo((from, to) => (a) => to.fromNumber(highestBit(from, from.isNegative(a) ? from.not(a) : a))),
    ],

    [Op.SMin3AMD, integer((int) => (a, b, c) => int.smin(int.smin(a, b), c))],
    [Op.UMin3AMD, integer((int) => (a, b, c) => int.umin(int.umin(a, b), c))],
    [Op.SMax3AMD, integer((int) => (a, b, c) => int.smax(int.smax(a, b), c))],
    [Op.UMax3AMD, integer((int) => (a, b, c) => int.umax(int.umax(a, b), c))],
    [Op.SMid3AMD, integer((int) => (a, b, c) => int.smax(int.smin(a, b), int.smin(int.smax(a, b), c)))],
    [Op.UMid3AMD, integer((int) => (a, b, c) => int.umax(int.umin(a, b), int.umin(int.umax(a, b), c)))],
  ];
}
