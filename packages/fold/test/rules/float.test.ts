import { Capability } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { folded } from "./harness.js";

describe.each(
  [16, 32, 64].flatMap((width) => [
    [`f${width}`, width],
    [`f${width}x3`, width],
  ]),
)("at %s", (type, width) => {
  const plain = { type };
  const exact = { type, float: "exact" };
  const fast = { type, float: "fast" };
  const under = (mode) => ({ type, modes: [`${mode} ${width}`] });
  const preserving = under("SignedZeroInfNanPreserve");
  const flags = { type, prepare: (module) => module.capabilities.add(Capability.FloatControls2) };
  const STAYS = null;

  test.each([
    ["FMul(1, 1)", exact, "1"],
    ["FMul(1, x)", exact, "x"],
    ["FMul(1, x)", under("DenormFlushToZero"), STAYS],
    ["FMul[NoContraction](1, x)", fast, STAYS],
    ["FMul(0, x)", plain, "0"],
    ["FMul(0, x)", exact, STAYS],
    ["FMul(0, x)", preserving, STAYS],
    ["FMul[FPFastMathMode 5](0, x)", flags, "0"],
    ["FMul[FPFastMathMode 6](0, x)", flags, STAYS],
    ["FAdd(x, 0)", plain, "x"],
    ["FAdd(x, 0)", preserving, STAYS],
    ["FAdd(x, -0)", preserving, "x"],
    ["FDiv(x, 4)", exact, "FMul(x, 0.25)"],
    ["FDiv(x, 3)", plain, STAYS],
    ["FMul(FMul(x, 3), 5)", plain, STAYS],
    ["FMul(FMul(x, 3), 5)", fast, "FMul(x, 15)"],
    ["FMul(FMul(x, 3), FMul(x, 8))", plain, STAYS],
    ["FMul(FMul(x, 3), FMul(x, 8))", fast, "FMul(FMul(x, x), 24)"],
    ["FDiv(FDiv(x, 4), FDiv(2, y))", fast, "FMul(FMul(x, y), 0.125)"],
    ["FDiv(FDiv(6, x), FMul(y, 2))", fast, "FDiv(3, FMul(x, y))"],
    ["FSub(FSub(7, x), FAdd(2, y))", fast, "FSub(5, FAdd(x, y))"],
    ["FMul(FMul(x, 3), FMul(y, 8)); FMul(x, 3)", fast, STAYS],
    ["FAdd[FPFastMathMode 7](x, FNegate[FPFastMathMode 1](y))", flags, "FSub[FPFastMathMode 1](x, y)"],
    ["FMin(FMax(x, 0), 1)", plain, "FClamp(x, 0, 1)"],
    ["FMin(FMax(x, 2), 1)", plain, STAYS],

    ["IsNan(x)", fast, STAYS],
    ["IsInf(FAdd(x, y))", fast, STAYS],
    ["FUnordNotEqual(x, x)", fast, STAYS],
    ["IsNan(NClamp(x, 0, 1))", exact, "false"],
    ["FOrdLessThan(FAbs(x), -1)", exact, "false"],
    ["FOrdLessThan(Fract(x), 1)", fast, STAYS],
    ["FOrdLessThan(FClamp(x, 0.25, 3), 8); FUnordLessThanEqual(8, FClamp(x, y, 3))", plain, "true; false"],
    ["FOrdGreaterThanEqual(FClamp(x, 3, y), 3); FOrdEqual(FMax(FMin(x, 4), 2), 5)", plain, "true; false"],
    ["FOrdLessThan(FClamp(x, 0.25, 3), 3); FOrdGreaterThan(FClamp(x, 3, y), 3)", plain, STAYS],
    // The float controls, or a test for NaN, say that the NaN which `FClamp` may pass on matters.
    ["FOrdLessThan(FClamp(x, 0.25, 3), 8)", preserving, STAYS],
    ["FOrdLessThan(FClamp(x, 0.25, 3), 8); IsNan(FClamp(x, 0.25, 3))", plain, STAYS],
    ["FOrdEqual(FClamp(x, 0.25, 3), FClamp(x, 0.25, 3))", fast, STAYS],
    ["FOrdGreaterThan(FClamp(x, 0.25, 3), 8); FOrdLessThan(NClamp(x, 0.25, 3), 8)", exact, "false; true"],
    ["FUnordGreaterThan(Select(p, 4, 0.25), 1); FOrdNotEqual(4, Select(q, 4, 0.25))", exact, "p; LogicalNot(q)"],
    ["IsInf(FMul(NClamp(x, 2, 9), 100))", exact, "false"],
    ["IsInf(FMul(NMax(x, 2), 100))", exact, STAYS],

    ["FSub(x, Floor(x))", plain, "Fract(x)"],
    ["FSub(x, Floor(y))", plain, STAYS],
    ["FSub(x, Floor(x))", exact, STAYS],
    ["FSub(FAbs(x), Floor(FAbs(x)))", exact, "Fract(FAbs(x))"],
    ["FSub(x, Floor(x))", preserving, STAYS],
    ["FSub(x, Floor(x))", under("DenormPreserve"), STAYS],
    ["FSub[NoContraction](x, Floor(x))", plain, STAYS],
    ["FMin(FSub(x, Floor(x)), C)", fast, "FMin(Fract(x), C)"],
    ["FMin(FSub(x, Floor(x)), C)", { ...under("RoundingModeRTZ"), float: "fast" }, "Fract(x)"],
    ["FMin(FSub(x, Floor(x)), C)", under("RoundingModeRTZ"), "FMin(Fract(x), C)"],
    ["FMin(FSub(FAbs(x), Floor(FAbs(x))), C)", fast, "Fract(FAbs(x))"],
    ["FMin(FSub(FAbs(x), Floor(FAbs(x))), C)", plain, "FMin(Fract(FAbs(x)), C)"],
    ["NMin(C, FSub(FAbs(x), Floor(FAbs(x))))", fast, "Fract(FAbs(x))"],
    ["NMin(C, Fract(FAbs(x)))", plain, STAYS],
    ["FMin(Fract(NClamp(x, 0, 9)), C)", plain, "Fract(NClamp(x, 0, 9))"],
    ["FMin(Fract(FAbs(x)), 0.5)", plain, STAYS],
    ["NMin(Fract(FAbs(x)), C)", exact, STAYS],
    // 4 is NSZ, 5 adds NotNaN, and 6 adds NotInf.
    ["NMin[FPFastMathMode 5](Fract[FPFastMathMode 4](FAbs(x)), C)", flags, "Fract[FPFastMathMode 4](FAbs(x))"],
    ["NMin[FPFastMathMode 6](Fract[FPFastMathMode 4](NMax(x, 1)), C)", flags, STAYS],
    ["NMin[FPFastMathMode 4](Fract[FPFastMathMode 6](NMax(x, 1)), C)", flags, "Fract[FPFastMathMode 6](NMax(x, 1))"],
    ["Select(FOrdGreaterThan(x, 0), FMin(Fract(x), C), y)", plain, STAYS],
    ["Select(FOrdGreaterThan(x, 0), FMin(Fract(x), C), y)", fast, "Select(FOrdGreaterThan(x, 0), Fract(x), y)"],
    ["Select(FOrdGreaterThan(x, 0), y, FMin(Fract(x), C))", fast, STAYS],
    // A comparison may flush a negative subnormal that `Fract` then takes to 1.
    ["Select(FOrdGreaterThanEqual(x, 0), FMin(Fract(x), C), y)", fast, STAYS],
    ["Select(IsInf(FAbs(x)), 0, NMin(Fract(FAbs(x)), C))", exact, STAYS],
    [
      "Select(IsNan(FAbs(x)), x, Select(IsInf(FAbs(x)), 0, NMin(Fract(FAbs(x)), C)))",
      exact,
      "Select(IsNan(FAbs(x)), x, Select(IsInf(FAbs(x)), 0, Fract(FAbs(x))))",
    ],
    [
      "Select(FOrdLessThan(FAbs(x), Infinity), NMin(Fract(x), C), 0); NMin(Fract(x), C)",
      { ...under("RoundingModeRTZ"), float: "exact" },
      "Select(FOrdLessThan(FAbs(x), Infinity), Fract(x), 0); NMin(Fract(x), C)",
    ],
  ])("%s with %j", (text, options, expected) => {
    expect(folded(text, options)).toBe(expected ?? text);
  });
});

test.each([
  ["FMin[RelaxedPrecision](Fract(FAbs(x)), C)", "FMin[RelaxedPrecision](Fract(FAbs(x)), C)"],
  ["FSub[RelaxedPrecision](x, Floor(x))", "Fract(x)"],
  ["FSub[RelaxedPrecision](x, Floor[RelaxedPrecision](x))", "Fract[RelaxedPrecision](x)"],
  ["FAbs(FAbs[RelaxedPrecision](x))", "FAbs(FAbs[RelaxedPrecision](x))"],
])("relaxed precision never spreads: %s", (text, expected) => {
  expect(folded(text)).toBe(expected);
});

describe("a mix with a weight for each lane", () => {
  const mix = (weights) => `FMix(x, y, CompositeConstruct:f32x2(${weights}))`;

  test.each([
    [`Low(${mix("0:f32, 0.5:f32")}); High(${mix("z:f32, 1:f32")})`, "CompositeExtract(x, 0); CompositeExtract(y, 1)"],
    [`High(${mix("0:f32, 0.5:f32")})`, "CompositeExtract(FMix(x, y, 0|0.5), 1)"],
    [`Low(${mix("0:f32, 0.5:f32")}); IsNan(z)`, "CompositeExtract(FMix(x, y, 0|0.5), 0); IsNan(z)"],
    [mix("1:f32, 0:f32"), "VectorShuffle(y, x, 0, 3)"],
  ])("%s", (text, expected) => {
    expect(folded(text, { type: "f32x2" })).toBe(expected);
  });
});

test.each([
  ["FMul(ConvertUToF:f32(x:u32), 1000)", true],
  ["FDiv(FAdd(ConvertUToF:f32(x:u32), 0.5), 3)", true],
  ["FMul(ConvertUToF:f32(x:u32), 1e30)", false],
  ["ConvertUToF:f16(x:u32)", false],
  ["ConvertUToF:f16(BitwiseAnd(x:u32, 255:u32))", true],
  ["FMul(ConvertSToF:f32(x:s32), 0.25)", false],
])("the clamp around the fraction of %s goes: %s", (value, goes) => {
  const type = value.includes("f16") ? "f16" : "f32";
  expect(folded(`FMin(Fract(${value}), C)`, { type }).startsWith("Fract")).toBe(goes);
});

describe("OpenCL's fract", () => {
  const kernel = { kernel: true, prepare: (module) => module.capabilities.add(Capability.FloatControls2) };
  const clamped = (flags) => `Fmin[FPFastMathMode ${flags}](FSub[FPFastMathMode 4](x, Floor[FPFastMathMode 4](x)), C)`;
  const fract = "fract[FPFastMathMode 4](x)";

  test("is the clamped form, where NaN and the sign of zero are unseen", () => {
    expect(folded(clamped(5), kernel)).toBe(fract);
    expect(folded(`Select(IsFinite(x), ${clamped(4)}, 0)`, kernel)).toContain(`(IsFinite(x), ${fract}, 0)`);
  });

  test.each([
    clamped(4),
    clamped(1),
    `Select(IsInf(x), 0, ${clamped(4)})`,
    "FSub[FPFastMathMode 7](x, Floor[FPFastMathMode 7](x))",
  ])("is not %s", (text) => {
    expect(folded(text, kernel)).not.toContain("fract");
  });
});
