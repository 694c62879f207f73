import { Decoration, FPEncoding, FPRoundingMode, Op } from "@spirvana/ir";
import { test } from "vitest";
import {
  decorated,
  double,
  float,
  flushing,
  folds,
  foldsAlike,
  half,
  module,
  s32,
  towardZero,
  u8,
  u16,
  u32,
  vec,
} from "./harness.js";

test("conversions honour their decorations", () => {
  const roundUp = decorated(Decoration.FPRoundingMode, FPRoundingMode.RTP);
  folds(Op.ConvertFToS, s32, [[float, -2.75]], -2);
  folds(Op.ConvertFToS, s32, [[float, 2.25]], 3, roundUp);
  folds(Op.ConvertFToU, u8, [[float, 255.5]], 255);
  for (const [value, saturated] of [
    [256, 255],
    [-1, 0],
    [NaN, 0],
  ]) {
    folds(Op.ConvertFToU, u8, [[float, value]], null);
    folds(Op.ConvertFToU, u8, [[float, value]], saturated, decorated(Decoration.SaturatedConversion));
  }
  folds(Op.ConvertSToF, float, [[u32, -1]], -1);
  folds(Op.ConvertUToF, float, [[s32, -1]], 2 ** 32);
  folds(Op.ConvertUToF, float, [[s32, -1]], 2 ** 32 - 256, towardZero);
  folds(Op.FConvert, half, [[float, 2049]], 2048);
  folds(Op.FConvert, half, [[float, 2049]], 2050, { ...towardZero, ...roundUp });
  folds(Op.FConvert, half, [[float, 2 ** -20]], 0, flushing);
  folds(Op.FConvert, float, [[half, 2 ** -20]], 2 ** -20, flushing);
  foldsAlike(Op.QuantizeToF16, vec(float, 3), [[2049, 1e5, 2 ** -20]], [2048, Infinity, 0]);
});

test("bfloat16 and float8 convert, and do nothing else", () => {
  const bfloat = module.intern(Op.TypeFloat, null, [], [16, FPEncoding.BFloat16KHR]);
  const float8 = module.intern(Op.TypeFloat, null, [], [8, FPEncoding.Float8E4M3EXT]);
  folds(Op.Bitcast, u16, [[bfloat, 1]], 0x3f80);
  folds(Op.FConvert, bfloat, [[float, 259]], 260, towardZero);
  folds(Op.FConvert, float8, [[float, 1000]], NaN);
  folds(Op.FConvert, float8, [[float, 1000]], 448, decorated(Decoration.SaturatedToLargestFloat8NormalConversionEXT));
  foldsAlike(Op.FMul, bfloat, [1, 1], null);
  folds(
    Op.Dot,
    float,
    [
      [vec(bfloat, 2), [1, 1]],
      [vec(bfloat, 2), [1, 1]],
    ],
    null,
  );
});

test("packing", () => {
  const [two, four] = [vec(float, 2), vec(float, 4)];
  for (const [name, type, lanes, word] of [
    ["Half2x16", two, [1, -2], 0xc0003c00],
    ["Unorm4x8", four, [0, 1, 0.2, 0], 0x0033ff00],
    ["Snorm4x8", four, [0, 1, -1, 0], 0x00817f00],
    ["Unorm2x16", two, [0.2, 1], 0xffff3333],
    ["Snorm2x16", two, [-1, 1], 0x7fff8001],
  ]) {
    folds(Op[`GlslPack${name}`], u32, [[type, lanes]], word);
    folds(Op[`GlslUnpack${name}`], type, [[u32, word]], lanes);
  }
  folds(Op.GlslPackUnorm2x16, u32, [[two, [-3, 7]]], 0xffff0000);
  folds(Op.GlslPackUnorm2x16, u32, [[two, [0.5, 0]]], null);
  folds(Op.GlslUnpackSnorm2x16, two, [[u32, 0x8000]], [-1, 0]);
  folds(Op.GlslUnpackHalf2x16, two, [[u32, 1]], null);
  folds(Op.GlslPackDouble2x32, double, [[vec(u32, 2), [0, 0x3ff00000]]], 1);
  folds(Op.GlslUnpackDouble2x32, vec(u32, 2), [[double, 1]], [0, 0x3ff00000]);
});
