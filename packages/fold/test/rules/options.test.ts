import { expect, test } from "vitest";
import { Liberties } from "../../src/index.js";
import { constant, op, rule, value } from "../../src/language/index.js";
import { folded, newShader } from "./harness.js";

const [x, y, c] = [value("x"), value("y"), constant("c")];

test("a rule of one's own fires, and before the built-in ones", () => {
  const rules = [rule("double", op.imul(x, c), op.iadd(x, x), op.ieq(c, 2)), rule("mask", op.umod(x, 2), op.and(1, x))];
  expect(folded("IMul(2, x); IMul(x, 3); UMod(x, 2)", { type: "u32", rules })).toBe(
    "IAdd(x, x); IMul(x, 3); BitwiseAnd(1, x)",
  );
  expect(folded("IMul(2, x)", { type: "u32" })).toBe("IMul(2, x)");
});

test("no rule may add instructions", () => {
  const rules = [rule("triple", op.imul(x, 3), op.iadd(x, op.iadd(x, x)))];
  expect(folded("IMul(x, 3)", { type: "u32", rules })).toBe("IMul(x, 3)");
});

test.each([
  [rule("stray", op.iadd(x, 1), y), "rule stray: y is not in the pattern"],
  [rule("short", op.iadd(x), x), "rule short: iadd has the wrong number of operands"],
  [rule("mixed", op.iadd(x, 1), op.fneg(x)), /rule mixed: .* has two types/],
  [rule("bare", x, x), "rule bare: its pattern must be an instruction"],
])("a malformed rule is refused by name", (bad, message) => {
  expect(() => folded("x", { rules: [bad] })).toThrow(message);
});

test.each([
  ["Exact", '"Exact"'],
  ["", '""'],
  [null, "null"],
  [1, "1"],
])("the float mode %j is refused", (float, shown) => {
  const message = `the float mode must be "exact", "finite" or "fast", not ${shown}`;
  expect(() => folded("x", { float })).toThrow(message);
  expect(() => new Liberties(newShader().module, float)).toThrow(message);
});

test("a disabled rule does not fire", () => {
  expect(folded("FMul(x, 1); FAdd(x, 0)", { disabledRules: new Set(["fmul-one"]) })).toBe("FMul(x, 1); x");
});

test.each([
  ["FSub(x, Floor(x))", {}, "fract fired: folded to Fract"],
  [
    "FMin(Fract(x), C)",
    {},
    "fract-clamped liberty: not folded to Fract: x may be just below zero, and rounding is not toward zero",
  ],
  [
    "NMin(Fract(NMax(x, 1)), C)",
    { float: "exact" },
    "fract-clamped liberty: not folded to Fract: x may be infinite, and infinities must be kept, and NaNs must be kept",
  ],
  [
    "FAdd(x, 0)",
    { float: "exact" },
    "fadd-zero liberty: not folded to x: the sign of zero must be kept, and x may be -0",
  ],
  [
    "FMul(FMul(x, 3), 5)",
    {},
    "real-product-constants liberty: not folded to fmul(x, fmul(c, d)): arithmetic may not be rearranged",
  ],
  [
    "UMod(x, 6)",
    { type: "u32" },
    "mod-pow2 mismatch: not folded to and(x, isub(c, 1)): ieq(and(c, isub(c, 1)), 0) is false",
  ],
  [
    "SNegate(ISub(x, y)); ISub(x, y)",
    { type: "u32" },
    "ineg-isub cost: not folded to OpISub: it would not be smaller, or does not suit these types",
  ],
])("the observer hears about %s, and changes nothing", (text, options, expected) => {
  const heard = [];
  const observer = ({ rule, outcome, reason }) => heard.push(`${rule} ${outcome}: ${reason}`);
  expect(folded(text, { ...options, observer })).toBe(folded(text, options));
  expect(heard).toContain(expected);
});

test.each([
  ["FAdd(x, 0)", "exact", "fadd-zero", "finite"],
  ["FMul(FMul(x, 3), 5)", "exact", "real-product-constants", "fast"],
  ["FMul(FMul(x, 3), 5)", "finite", "real-product-constants", "fast"],
  ["FMin(Fract(x), C)", "finite", "fract-clamped", undefined],
])("%s, held back under %s, names the mode that allows %s", (text, float, name, expected) => {
  const eventsUnder = (float) => {
    const heard = [];
    folded(text, { float, observer: (event) => event.rule === name && heard.push(event) });
    return heard;
  };
  expect(eventsUnder(float)[0]).toMatchObject({ outcome: "liberty" });
  expect(eventsUnder(float)[0].allowedBy).toBe(expected);
  expect(eventsUnder(expected ?? "fast").some(({ outcome }) => outcome === "fired")).toBe(expected !== undefined);
});
