import { Op } from "@spirvana/ir";
import { floatOfWidth } from "@spirvana/numeric";
import { describe, test } from "vitest";
import {
  bool,
  double,
  exact,
  float,
  flushing,
  folds,
  foldsAlike,
  half,
  NULL,
  s32,
  struct,
  towardZero,
  u32,
  vec,
} from "./harness.js";

describe.each([half, float, double].map((type) => [type.literal(0), type]))("f%i", (width, type) => {
  const f = floatOfWidth(width);
  const tiny = f.toNumber(f.bits.one);
  const belowOne = 1 - 2 ** -f.precision;

  test("IEEE results fold in every mode", () => {
    for (const [op, values, expected] of [
      [Op.FMul, [1, 1], 1],
      [Op.FAdd, [-0, 0], 0],
      [Op.FSub, [Infinity, Infinity], NaN],
      [Op.FDiv, [1, -0], -Infinity],
      [Op.FNegate, [0], -0],
      [Op.FRem, [-7, 3], -1],
      [Op.FMod, [-7, 3], 2],
      [Op.FmaKHR, [belowOne, belowOne, -belowOne], -belowOne * 2 ** -f.precision],
      [Op.GlslFma, [2, 3, 4], 10],
      [Op.GlslRound, [2.75], 3],
      [Op.GlslRoundEven, [2.5], 2],
      [Op.GlslTrunc, [-0.75], -0],
      [Op.GlslFloor, [-0.25], -1],
      [Op.GlslCeil, [1.25], 2],
      [Op.GlslFract, [-0.25], 0.75],
      [Op.GlslFract, [-tiny], 1],
      [Op.GlslFAbs, [-0], 0],
      [Op.GlslFSign, [-tiny], -1],
      [Op.GlslFMin, [0, -0], -0],
      [Op.GlslFMax, [1, 2], 2],
      [Op.GlslNMin, [NaN, 2], 2],
      [Op.GlslNMax, [2, NaN], 2],
      [Op.GlslNClamp, [NaN, 1, 2], 1],
      [Op.GlslFClamp, [3, 1, 2], 2],
      [Op.GlslStep, [1, 1], 1],
      [Op.GlslStep, [1, 0], 0],
      [Op.GlslSqrt, [6.25], 2.5],
      [Op.FMin3AMD, [2, 3, 1], 1],
      [Op.FMax3AMD, [2, 3, 1], 3],
      [Op.FMid3AMD, [3, 1, 2], 2],
      [Op.ClRound, [-2.5], -3],
      [Op.ClRint, [-2.5], -2],
      [Op.ClCopysign, [2, -0], -2],
      [Op.ClSign, [-0], -0],
      [Op.ClFdim, [1, 3], 0],
      [Op.ClFdim, [3, 1], 2],
      [Op.ClMaxmag, [-3, 2], -3],
      [Op.ClMinmag, [-3, 2], 2],
      [Op.ClFmod, [1, 0], NaN],
      [Op.ClRemainder, [5, 3], -1],
      [Op.ClNextafter, [1, 0], belowOne],
      [Op.ClLogb, [-12], 3],
      [Op.ClLogb, [0], -Infinity],
      [Op.ClSqrt, [-1], NaN],
    ]) {
      foldsAlike(op, type, values, expected, exact);
    }
  });

  test("transcendentals and formulas fold only where inexact results may", () => {
    for (const [op, values, expected] of [
      [Op.GlslPow, [4, 1.5], 8],
      [Op.GlslExp2, [3], 8],
      [Op.GlslLog2, [8], 3],
      [Op.GlslExp, [1], Math.E],
      [Op.GlslLog, [2], Math.LN2],
      [Op.GlslInverseSqrt, [4], 0.5],
      [Op.GlslRadians, [180], Math.PI],
      [Op.GlslAtan2, [1, 0], Math.PI / 2],
      [Op.GlslFMix, [2, 6, 0.25], 3],
      [Op.GlslSmoothStep, [0, 4, 1], 0.15625],
      [Op.GlslLength, [-3], 3],
      [Op.GlslNormalize, [-3], -1],
      [Op.ClMix, [2, 6, 0.25], 3],
      [Op.ClNativeRecip, [4], 0.25],
    ]) {
      foldsAlike(op, type, values, expected);
      foldsAlike(op, type, values, null, exact);
    }
    foldsAlike(Op.GlslFma, type, [belowOne, belowOne, -belowOne], null, exact);
  });

  test("undefined results and devices' choices are left alone", () => {
    for (const [op, ...values] of [
      [Op.FRem, 1, 0],
      [Op.FMod, 1, -0],
      [Op.GlslRound, 2.5],
      [Op.GlslSqrt, -1],
      [Op.GlslInverseSqrt, 0],
      [Op.GlslLog, 0],
      [Op.GlslLog2, -1],
      [Op.GlslPow, -2, 2],
      [Op.GlslPow, 0, 0],
      [Op.GlslAsin, 2],
      [Op.GlslAcos, -2],
      [Op.GlslAcosh, 0.5],
      [Op.GlslAtanh, 1],
      [Op.GlslAtan2, 0, 0],
      [Op.GlslFClamp, 0, 2, 1],
      [Op.GlslSmoothStep, 1, 1, 0],
    ]) {
      foldsAlike(op, type, values, null);
    }
  });

  test("rounding and flushing follow the mode", () => {
    foldsAlike(Op.FSub, type, [1, tiny], 1);
    foldsAlike(Op.FSub, type, [1, tiny], belowOne, towardZero);
    foldsAlike(Op.GlslFract, type, [-tiny], belowOne, towardZero);
    foldsAlike(Op.FMul, type, [-tiny, 1], -tiny);
    foldsAlike(Op.FMul, type, [-tiny, 1], -0, flushing);
    foldsAlike(Op.CopyObject, type, [tiny], tiny, flushing);
  });

  test("comparisons of less, equal, greater and unordered", () => {
    const operands = [
      [vec(type, 4), [-1, -0, 1, NaN]],
      [vec(type, 4), NULL],
    ];
    const check = (op, given, digits) =>
      folds(
        op,
        vec(bool, 4),
        given,
        [...digits].map((digit) => digit === "1"),
      );
    for (const [name, digits] of Object.entries({
      Equal: "010",
      NotEqual: "101",
      LessThan: "100",
      LessThanEqual: "110",
      GreaterThan: "001",
      GreaterThanEqual: "011",
    })) {
      check(Op[`FOrd${name}`], operands, `${digits}0`);
      check(Op[`FUnord${name}`], operands, `${digits}1`);
    }
    check(Op.Ordered, operands, "1110");
    check(Op.Unordered, operands, "0001");
    const classes = [[vec(type, 4), [NaN, -Infinity, tiny, 1]]];
    for (const [name, digits] of Object.entries({
      IsNan: "1000",
      IsInf: "0100",
      IsFinite: "0011",
      IsNormal: "0001",
      SignBitSet: "0100",
    })) {
      check(Op[name], classes, digits);
    }
  });

  test("splitting and scaling", () => {
    folds(Op.GlslModfStruct, struct(type, type), [[type, -2.25]], [-0.25, -2]);
    folds(
      Op.GlslFrexpStruct,
      struct(vec(type, 2), vec(s32, 2)),
      [[vec(type, 2), [-12, 0]]],
      [
        [-0.75, 0],
        [4, 0],
      ],
    );
    folds(Op.GlslFrexpStruct, struct(type, s32), [[type, Infinity]], null);
    folds(
      Op.GlslLdexp,
      type,
      [
        [type, 3],
        [u32, -2],
      ],
      0.75,
    );
    folds(
      Op.GlslLdexp,
      type,
      [
        [type, 3],
        [s32, f.maxExponent],
      ],
      null,
    );
    folds(
      Op.ClLdexp,
      type,
      [
        [type, 3],
        [s32, f.maxExponent],
      ],
      Infinity,
    );
    folds(Op.ClIlogb, u32, [[type, 0.3]], -2);
    folds(Op.ClIlogb, u32, [[type, 0]], null);
  });
});

test.each([
  "Sin",
  "Cos",
  "Tan",
  "Asin",
  "Acos",
  "Atan",
  "Sinh",
  "Cosh",
  "Tanh",
  "Asinh",
  "Acosh",
  "Atanh",
  "Exp",
  "Log",
  "Log2",
])("%s is the function of that name in both sets", (name) => {
  const x = name === "Acosh" ? 1.75 : 0.75;
  for (const set of ["Glsl", "Cl"]) foldsAlike(Op[set + name], float, [x], Math[name.toLowerCase()](x));
});
