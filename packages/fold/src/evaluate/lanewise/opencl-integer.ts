import { Op } from "@spirvana/ir";
import type { Bits, Integer } from "@spirvana/numeric";
import { type Builder, operandType, type Site, type Table } from "../site.js";
import { POISON, type ScalarOperation } from "../values.js";
import { integer, integerTo, onBits } from "./builders.js";
import { signedClamp, signedMax, signedMin, unsignedClamp, unsignedMax, unsignedMin } from "./integer.js";

type Unbounded = (x: bigint, y: bigint, z: bigint) => bigint | undefined;

/** A signed and an unsigned instruction with one definition over unbounded integers, which then wrap or saturate. */
function pair(
  signedOp: Op,
  unsignedOp: Op,
  fit: "wrap" | "saturate",
  make: (signed: boolean) => Unbounded,
): Table<ScalarOperation> {
  const builder = (signed: boolean): Builder<ScalarOperation> =>
    integer((int) => {
      const compute = make(signed);
      return (a, b, c = int.zero) => {
        const value = compute(int.toBigInt(a, signed), int.toBigInt(b, signed), int.toBigInt(c, signed));
        if (value === undefined) return POISON;
        return fit === "wrap" ? int.fromBigInt(value) : int.saturate(value, signed);
      };
    });
  return [
    [signedOp, builder(true)],
    [unsignedOp, builder(false)],
  ];
}

/** The 24-bit multiplies are implementation-defined for wider operands. */
function multiplyAdd24(signed: boolean): Unbounded {
  const fits = (x: bigint): boolean => x === (signed ? BigInt.asIntN(24, x) : BigInt.asUintN(24, x));
  return (x, y, z) => (fits(x) && fits(y) ? x * y + z : undefined);
}

function rotate(int: Integer, a: Bits, b: Bits): Bits {
  const count = int.toNumber(int.and(b, int.fromNumber(int.width - 1)));
  return int.or(int.shl(a, count) ?? int.zero, int.lshr(a, int.width - count) ?? int.zero);
}

function bitSelect({ type }: Site): ScalarOperation | null {
  const int = type.integer ?? type.format?.bits;
  return int ? onBits((a, b, mask) => int.or(int.and(a, int.not(mask)), int.and(b, mask))) : null;
}

/** A vector's lanes are chosen by their top bit, a scalar by any. */
function select(site: Site): ScalarOperation | null {
  const int = operandType(site, 2).integer;
  return int && onBits((a, b, c) => ((site.type.length === 0 ? c !== int.zero : int.isNegative(c)) ? b : a));
}

/** The integer and relational instructions of OpenCL.std. */
export function openclIntegerOperations(): Table<ScalarOperation> {
  const upsample = integerTo(
    (from, to) => (high, low) => to.fromBigInt((BigInt(high) << BigInt(from.width)) | BigInt(low)),
  );
  return [
    [Op.ClSAbs, integer((int) => (a) => int.abs(a))],
    [Op.ClUAbs, integer(() => (a) => a)],
    ...pair(Op.ClSAbsDiff, Op.ClUAbsDiff, "wrap", () => (x, y) => (x < y ? y - x : x - y)),
    ...pair(Op.ClSAddSat, Op.ClUAddSat, "saturate", () => (x, y) => x + y),
    ...pair(Op.ClSSubSat, Op.ClUSubSat, "saturate", () => (x, y) => x - y),
    ...pair(Op.ClSMadSat, Op.ClUMadSat, "saturate", () => (x, y, z) => x * y + z),
    ...pair(Op.ClSHadd, Op.ClUHadd, "wrap", () => (x, y) => (x + y) >> 1n),
    ...pair(Op.ClSRhadd, Op.ClURhadd, "wrap", () => (x, y) => (x + y + 1n) >> 1n),
    ...pair(Op.ClSMul24, Op.ClUMul24, "wrap", multiplyAdd24),
    ...pair(Op.ClSMad24, Op.ClUMad24, "wrap", multiplyAdd24),
    [Op.ClSMulHi, integer((int) => (a, b) => int.smulHigh(a, b))],
    [Op.ClUMulHi, integer((int) => (a, b) => int.umulHigh(a, b))],
    [Op.ClSMadHi, integer((int) => (a, b, c) => int.add(int.smulHigh(a, b), c))],
    [Op.ClUMadHi, integer((int) => (a, b, c) => int.add(int.umulHigh(a, b), c))],
    [Op.ClSMin, signedMin],
    [Op.ClUMin, unsignedMin],
    [Op.ClSMax, signedMax],
    [Op.ClUMax, unsignedMax],
    [Op.ClSClamp, signedClamp],
    [Op.ClUClamp, unsignedClamp],
    [Op.ClClz, integer((int) => (a) => int.fromNumber(int.leadingZeros(a)))],
    [Op.ClCtz, integer((int) => (a) => int.fromNumber(int.trailingZeros(a)))],
    [Op.ClPopcount, integer((int) => (a) => int.fromNumber(int.popCount(a)))],
    [Op.ClRotate, integer((int) => (a, b) => rotate(int, a, b))],
    [Op.ClSUpsample, upsample],
    [Op.ClUUpsample, upsample],
    [Op.ClBitselect, bitSelect],
    [Op.ClSelect, select],
  ];
}
