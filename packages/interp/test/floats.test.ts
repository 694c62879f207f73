import { expect, test } from "vitest";
import { type Parts, shader, verdictOf } from "./shaders.js";

/** A float that is stored as it is, and one that is stored as its bits. */
function programs(lines: string, parts?: Parts) {
  const start = `%x = get f 0\n%y = get f 1\n%z = get f 2\n${lines.replaceAll("; ", "\n")}\n`;
  return [
    shader(`${start}put f 3 %r`, parts),
    shader(`${start}%bits = OpBitcast %uint %r\nput u 3 %bits`, parts),
  ] as const;
}

/** The verdicts under exact, finite and fast, by their first letters. Both ways to store must agree. */
function verdicts(before: string, after: string, beforeParts?: Parts, afterParts = beforeParts) {
  const [first, second] = [programs(before, beforeParts), programs(after, afterParts)];
  const [asFloat, asBits] = ([0, 1] as const).map((way) =>
    (["exact", "finite", "fast"] as const)
      .map((float) => verdictOf(first[way], second[way], { float, runs: 256 })[0])
      .join(""),
  );
  expect(asBits).toBe(asFloat);
  return asFloat;
}

const glsl = (call: string) => `%r = OpExtInst %float %glsl ${call}`;
const choice = (test: string, arms: string) => `%c = Op${test}; %r = OpSelect %float %c ${arms}`;
const X = "%r = OpCopyObject %float %x";
const LEFT_SUM = "%s = OpFAdd %float %x %y; %r = OpFAdd %float %s %z";
const RIGHT_SUM = "%s = OpFAdd %float %y %z; %r = OpFAdd %float %x %s";
const FMA = "%r = OpExtInst %float %glsl Fma %x %y %z";
const UNFUSED = "%p = OpFMul %float %x %y; %r = OpFAdd %float %p %z";

test.each([
  ["x * 1, whose NaN may have another payload", "%r = OpFMul %float %x %f1", X, "sss"],
  ["x + 0", "%r = OpFAdd %float %x %f0", X, "dss"],
  ["x * 0", "%r = OpFMul %float %x %f0", "%r = OpCopyObject %float %f0", "dss"],
  ["x - x", "%r = OpFSub %float %x %x", "%r = OpCopyObject %float %f0", "dds"],
  ["a reassociated sum", LEFT_SUM, RIGHT_SUM, "dds"],
  ["a reciprocal", "%r = OpFDiv %float %x %y", "%i = OpFDiv %float %f1 %y; %r = OpFMul %float %x %i", "dds"],
  ["a contraction", UNFUSED, FMA, "dds"],
  ["Fma split in two", FMA, UNFUSED, "sss"],
  ["a sum that cancels", "%s = OpFAdd %float %x %f1000000; %r = OpFSub %float %s %f1000000", X, "dds"],
  [
    "a step after reassociation",
    "%a = OpFMul %float %x %f0_1; %b = OpFMul %float %a %f10; %r = OpExtInst %float %glsl Floor %b",
    "%r = OpExtInst %float %glsl Floor %x",
    "dds",
  ],
  ["a constant that is off by a ten-thousandth", "%r = OpFMul %float %x %f3", "%r = OpFMul %float %x %f3_0003", "ddd"],
  ["a swapped operator", LEFT_SUM, "%s = OpFAdd %float %x %y; %r = OpFSub %float %s %z", "ddd"],
  [
    "a NaN test folded away",
    "%c = OpIsNan %bool %x; %r = OpSelect %float %c %f1 %f2",
    "%r = OpCopyObject %float %f2",
    "ddd",
  ],
  ["x / x", "%r = OpFDiv %float %x %x", "%r = OpCopyObject %float %f1", "dds"],
  ["a mix with an end weight", glsl("FMix %x %y %f0"), X, "dss"],
  [
    "an NMax of a square dropped",
    `%s = OpFMul %float %x %x; ${glsl("NMax %s %f0")}`,
    "%r = OpFMul %float %x %x",
    "dds",
  ],
  [
    "a clamp of a fraction dropped",
    `%s = OpExtInst %float %glsl Fract %x; ${glsl("FClamp %s %f0 %f1")}`,
    glsl("Fract %x"),
    "dds",
  ],
  [
    "NMin then NMax as NClamp",
    `%s = OpExtInst %float %glsl NMin %x %f4; ${glsl("NMax %s %f2")}`,
    glsl("NClamp %x %f2 %f4"),
    "dds",
  ],
  [
    "NMax then NMin as NClamp",
    `%s = OpExtInst %float %glsl NMax %x %f2; ${glsl("NMin %s %f4")}`,
    glsl("NClamp %x %f2 %f4"),
    "sss",
  ],
  ["a choice as FMax", choice("FOrdLessThan %bool %x %f2", "%f2 %x"), glsl("FMax %x %f2"), "dds"],
  ["a choice as Step", choice("FOrdLessThan %bool %x %y", "%f0 %f1"), glsl("Step %y %x"), "dds"],
  [
    "a comparison turned as if ordered",
    choice("FOrdGreaterThan %bool %x %f2", "%x %f2"),
    choice("FOrdLessThanEqual %bool %x %f2", "%f2 %x"),
    "dds",
  ],
  [
    "a comparison turned rightly",
    choice("FOrdGreaterThan %bool %x %f2", "%x %f2"),
    choice("FUnordLessThanEqual %bool %x %f2", "%f2 %x"),
    "sss",
  ],
  [
    "x * 0 beside a test for infinity",
    `%p = OpFMul %float %x %f0; ${choice("IsInf %bool %y", "%f1 %p")}`,
    choice("IsInf %bool %y", "%f1 %f0"),
    "dds",
  ],
])("%s", (_, before, after, expected) => {
  expect(verdicts(before, after)).toBe(expected);
});

test("NoContraction withholds every liberty", () => {
  const precise = { decorations: "%s NoContraction; %r NoContraction" };
  expect(verdicts(LEFT_SUM, RIGHT_SUM, precise)).toBe("ddd");
});

test("a NotNaN that the module spells out is taken by default", () => {
  const spelled = { capabilities: "FloatControls2", decorations: "%r FPFastMathMode NotNaN" };
  const one = "%r = OpFDiv %float %f1 %f1";
  expect(verdicts("%r = OpFDiv %float %x %x", one, spelled)).toBe("dss");
});

test("SignedZeroInfNanPreserve keeps the sign of zero", () => {
  const preserving = {
    capabilities: "SignedZeroInfNanPreserve",
    modes: "LocalSize 1 1 1; SignedZeroInfNanPreserve 32",
  };
  expect(verdicts("%r = OpFAdd %float %x %f0", X, preserving)).toBe("ddd");
});
