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

const X = "%r = OpCopyObject %float %x";
const LEFT_SUM = "%s = OpFAdd %float %x %y; %r = OpFAdd %float %s %z";
const RIGHT_SUM = "%s = OpFAdd %float %y %z; %r = OpFAdd %float %x %s";
const FMA = "%r = OpExtInst %float %glsl Fma %x %y %z";
const UNFUSED = "%p = OpFMul %float %x %y; %r = OpFAdd %float %p %z";

test.each([
  ["x * 1, whose NaN may have another payload", "%r = OpFMul %float %x %f1", X, "sss"],
  ["x + 0", "%r = OpFAdd %float %x %f0", X, "dss"],
  ["x * 0", "%r = OpFMul %float %x %f0", "%r = OpCopyObject %float %f0", "dss"],
  ["x - x", "%r = OpFSub %float %x %x", "%r = OpCopyObject %float %f0", "dss"],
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
])("%s", (_, before, after, expected) => {
  expect(verdicts(before, after)).toBe(expected);
});

test("NoContraction withholds every liberty", () => {
  const precise = { decorations: "%s NoContraction; %r NoContraction" };
  expect(verdicts(LEFT_SUM, RIGHT_SUM, precise)).toBe("ddd");
});

test("SignedZeroInfNanPreserve keeps the sign of zero", () => {
  const preserving = {
    capabilities: "SignedZeroInfNanPreserve",
    modes: "LocalSize 1 1 1; SignedZeroInfNanPreserve 32",
  };
  expect(verdicts("%r = OpFAdd %float %x %f0", X, preserving)).toBe("ddd");
});
