import { Decoration, Op } from "@spirvana/ir";
import { describe, test } from "vitest";
import {
  bool,
  decorated,
  float,
  folds,
  foldsAlike,
  NULL,
  s8,
  s16,
  s32,
  s64,
  struct,
  u8,
  u16,
  u32,
  u64,
  vec,
} from "./harness.js";

describe.each([u8, s8, u16, s16, u32, s32, u64, s64].map((type) => [type.literal(0), type.literal(1), type]))(
  "%i bits, signedness %i",
  (width, _, type) => {
    const min = -(1n << BigInt(width - 1));
    const max = -min - 1n;

    test("the opcode decides signedness", () => {
      for (const [op, values, expected] of [
        [Op.IAdd, [max, 1], min],
        [Op.ISub, [0, 1], -1],
        [Op.IMul, [max, max], 1],
        [Op.SNegate, [min], min],
        [Op.UDiv, [-2, 2], max],
        [Op.SDiv, [-7, 2], -3],
        [Op.UMod, [-1, 16], 15],
        [Op.SRem, [-7, 3], -1],
        [Op.SMod, [-7, 3], 2],
        [Op.SMod, [max - 1n, max], max - 1n],
        [Op.BitwiseAnd, [6, 3], 2],
        [Op.BitwiseOr, [6, 3], 7],
        [Op.BitwiseXor, [6, 3], 5],
        [Op.Not, [max], min],
        [Op.BitReverse, [1], min],
        [Op.BitCount, [-1], width],
        [Op.BitFieldInsert, [-1, 0, 1, 2], -7],
        [Op.BitFieldSExtract, [12, 1, 3], -2],
        [Op.BitFieldUExtract, [12, 1, 3], 6],
        [Op.GlslSAbs, [-3], 3],
        [Op.GlslSSign, [min], -1],
        [Op.GlslSMin, [-1, 1], -1],
        [Op.GlslUMin, [-1, 1], 1],
        [Op.GlslSMax, [-1, 1], 1],
        [Op.GlslUMax, [-1, 1], -1],
        [Op.GlslSClamp, [-9, -2, 5], -2],
        [Op.GlslUClamp, [-9, 2, 5], 5],
        [Op.GlslFindILsb, [0], -1],
        [Op.GlslFindILsb, [12], 2],
        [Op.GlslFindUMsb, [-1], width - 1],
        [Op.GlslFindSMsb, [-1], -1],
        [Op.GlslFindSMsb, [-5], 2],
        [Op.SMin3AMD, [2, 1, -1], -1],
        [Op.UMin3AMD, [2, 1, -1], 1],
        [Op.SMax3AMD, [2, 1, -1], 2],
        [Op.UMax3AMD, [2, 1, -1], -1],
        [Op.SMid3AMD, [2, 1, -1], 1],
        [Op.UMid3AMD, [2, 1, -1], 2],
        [Op.ClSAbsDiff, [min, max], -1],
        [Op.ClUAbsDiff, [min, max], 1],
        [Op.ClSAddSat, [max, 1], max],
        [Op.ClUAddSat, [-2, 5], -1],
        [Op.ClSSubSat, [min, 1], min],
        [Op.ClUSubSat, [1, 2], 0],
        [Op.ClSMadSat, [max, -2, 1], min],
        [Op.ClSHadd, [-1, -2], -2],
        [Op.ClURhadd, [-1, -2], -1],
        [Op.ClUMadHi, [-1, -1, 1], -1],
        [Op.ClSMulHi, [-1, 1], -1],
        [Op.ClClz, [1], width - 1],
        [Op.ClCtz, [0], width],
        [Op.ClRotate, [min + 1n, width + 1], 3],
        [Op.ClRotate, [5, 0], 5],
        [Op.ClBitselect, [12, 3, 5], 9],
        [Op.ClSelect, [7, 8, 1], 8],
      ]) {
        foldsAlike(op, type, values, expected);
      }
      foldsAlike(
        Op.ClSelect,
        vec(type, 2),
        [
          [1, 2],
          [3, 4],
          [1, -1],
        ],
        [1, 4],
      );
    });

    test("comparisons", () => {
      const lanes = vec(type, 3);
      for (const [op, expected] of [
        [Op.IEqual, "010"],
        [Op.INotEqual, "101"],
        [Op.SLessThan, "100"],
        [Op.SLessThanEqual, "110"],
        [Op.SGreaterThan, "001"],
        [Op.SGreaterThanEqual, "011"],
        [Op.ULessThan, "001"],
        [Op.ULessThanEqual, "011"],
        [Op.UGreaterThan, "100"],
        [Op.UGreaterThanEqual, "110"],
      ]) {
        folds(
          op,
          vec(bool, 3),
          [
            [lanes, [-1, 0, 1]],
            [lanes, [1, 0, -1]],
          ],
          [...expected].map((digit) => digit === "1"),
        );
      }
    });

    test("an undefined result is left alone, even in one lane", () => {
      for (const op of [Op.UDiv, Op.SDiv, Op.UMod, Op.SRem, Op.SMod]) {
        foldsAlike(
          op,
          vec(type, 2),
          [
            [1, 1],
            [1, 0],
          ],
          null,
        );
        foldsAlike(op, vec(type, 2), [[1, 1], NULL], null);
      }
      for (const op of [Op.SDiv, Op.SRem, Op.SMod]) foldsAlike(op, type, [min, -1], null);
      foldsAlike(Op.UDiv, type, [min, -1], 0);
      for (const [op, expected] of [
        [Op.ShiftLeftLogical, min],
        [Op.ShiftRightLogical, 1],
        [Op.ShiftRightArithmetic, -1],
      ]) {
        folds(
          op,
          type,
          [
            [type, -1],
            [u64, width - 1],
          ],
          expected,
        );
        folds(
          op,
          type,
          [
            [type, -1],
            [u8, width],
          ],
          null,
        );
        folds(
          op,
          type,
          [
            [type, -1],
            [u64, 2n ** 32n],
          ],
          null,
        );
      }
      foldsAlike(Op.BitFieldUExtract, type, [-1, 0, width], -1);
      foldsAlike(Op.BitFieldUExtract, type, [-1, 1, width], null);
      foldsAlike(Op.GlslSClamp, type, [0, 1, -1], null);
      foldsAlike(Op.GlslUClamp, type, [0, 1, -1], 1);
      foldsAlike(Op.IAdd, type, [max, 1], null, decorated(Decoration.NoSignedWrap));
      foldsAlike(Op.IAdd, type, [max, 1], min, decorated(Decoration.NoUnsignedWrap));
      foldsAlike(Op.ShiftLeftLogical, type, [min, 1], null, decorated(Decoration.NoUnsignedWrap));
    });

    test("carries and extended products", () => {
      const lanes = vec(type, 2);
      for (const [op, a, b, low, high] of [
        [Op.IAddCarry, -1, 2, 1, 1],
        [Op.ISubBorrow, 1, 2, -1, 1],
        [Op.UMulExtended, -1, -1, 1, -2],
        [Op.SMulExtended, min, 2, 0, -1],
      ]) {
        folds(
          op,
          struct(type, type),
          [
            [type, a],
            [type, b],
          ],
          [low, high],
        );
        folds(
          op,
          struct(lanes, lanes),
          [
            [lanes, [a, 0]],
            [lanes, [b, 0]],
          ],
          [
            [low, 0],
            [high, 0],
          ],
        );
      }
    });
  },
);

test("a vector's bit field has a scalar offset and count", () => {
  folds(
    Op.BitFieldUExtract,
    vec(u32, 2),
    [
      [vec(u32, 2), [0x12, 0x34]],
      [u32, 4],
      [u32, 4],
    ],
    [1, 3],
  );
});

test("width conversions", () => {
  folds(Op.SConvert, u64, [[u8, 0x80]], -128);
  folds(Op.UConvert, u64, [[s8, -128]], 128);
  folds(Op.SConvert, s8, [[s32, 300]], 44);
  folds(Op.SConvert, s8, [[s32, 300]], 127, decorated(Decoration.SaturatedConversion));
  folds(Op.SatConvertSToU, u8, [[u32, -1]], 0);
  folds(Op.SatConvertUToS, u8, [[u32, -1]], 127);
  folds(
    Op.ClSUpsample,
    u16,
    [
      [u8, 0x81],
      [u8, 0x82],
    ],
    0x8182,
  );
  foldsAlike(Op.ClSMul24, u32, [-2, 3], -6);
  foldsAlike(Op.ClUMul24, u32, [-2, 3], null);
});

test("a bitcast puts the first lane in the low bits", () => {
  folds(Op.Bitcast, u64, [[vec(u16, 4), [1, 2, 3, 4]]], 0x0004_0003_0002_0001n);
  folds(Op.Bitcast, vec(u8, 4), [[vec(s16, 2), [0x0201, -2]]], [1, 2, 0xfe, 0xff]);
  folds(Op.Bitcast, vec(float, 2), [[u64, 0xc0000000_3f800000n]], [1, -2]);
  folds(Op.Bitcast, s32, [[float, -0]], 0x80000000);
});

test("integer dot products", () => {
  const packed = [
    [u32, 0x000002ff],
    [u32, 0x000003fe],
  ];
  folds(Op.SDot, s32, packed, 8, { literals: [0] });
  folds(Op.UDot, u32, packed, 255 * 254 + 6, { literals: [0] });
  folds(Op.SUDot, s32, packed, -254 + 6, { literals: [0] });
  const lanes = [
    [vec(s16, 2), [100, -1]],
    [vec(s16, 2), [100, 5]],
  ];
  folds(Op.SDotAccSat, s16, [...lanes, [s16, 5]], 10000);
  folds(Op.SDotAccSat, s16, [...lanes, [s16, 30000]], 32767);
  folds(Op.UDotAccSat, u16, [...lanes, [u16, 0]], null);
});

test("booleans", () => {
  const lanes = vec(bool, 4);
  const operands = [
    [false, false, true, true],
    [false, true, false, true],
  ];
  foldsAlike(Op.LogicalAnd, lanes, operands, [false, false, false, true]);
  foldsAlike(Op.LogicalOr, lanes, operands, [false, true, true, true]);
  foldsAlike(Op.LogicalEqual, lanes, operands, [true, false, false, true]);
  foldsAlike(Op.LogicalNotEqual, lanes, operands, [false, true, true, false]);
  foldsAlike(Op.LogicalNot, lanes, [NULL], [true, true, true, true]);
  folds(Op.Any, bool, [[lanes, operands[0]]], true);
  folds(Op.Any, bool, [[lanes, NULL]], false);
  folds(Op.All, bool, [[lanes, operands[0]]], false);
  folds(Op.All, bool, [[vec(bool, 2), [true, true]]], true);
});
