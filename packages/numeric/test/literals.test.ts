import { expect, test } from "vitest";
import { bfloat16, f16, f32, f64, float8e4m3, float8e5m2, Rounding } from "../src/index.js";
import { FORMATS, randomBits, same } from "./oracle.js";

test.each([f16, bfloat16, float8e4m3, float8e5m2])("every pattern of narrow format %# survives hexadecimal", (f) => {
  for (let a = 0; a <= f.bits.allOnes; a++) same(f.parse(f.toHex(a)), a, a);
});

test("every f16 survives decimal", () => {
  for (let a = 0; a < 0x10000; a++) same(f16.parse(f16.toDecimal(a, 5)), a, a);
});

test.each(FORMATS)("$name literals round like fractions and read back", ({ format: f, width, round, edges }) => {
  const random = randomBits(3);
  for (const a of [...edges, ...Array.from({ length: 150 }, () => f.bits.fromBigInt(random(width)))]) {
    for (const text of [f.toHex(a), f.toDecimal(a), f.toDecimal(a, 17)]) same(f.parse(text), a, text);
  }
  for (let i = 0; i < 400; i++) {
    const [digits, places, rounding] = [random(1 + (i % 64)) + 1n, random(9) % BigInt(f.maxExponent + 12), i % 4];
    for (const [text, divisor] of [
      [`-${digits}e-${places}`, 10n ** places],
      [`-0x${digits.toString(16)}p-${places}`, 2n ** places],
    ]) {
      if (digits / divisor >= 2 ** f.maxExponent) continue;
      same(f.parse(text, rounding), round([-digits, divisor], rounding), text, rounding);
    }
  }
});

test.each([
  [0.1, 9, "0.100000001"],
  [0.1, undefined, "0.1"],
  [-0, 9, "-0"],
  [100, 9, "100"],
  [1e9, 9, "1e+09"],
  [123456792, 9, "123456792"],
  [2 ** -13, 9, "0.000122070312"],
  [2 ** -14, 9, "6.10351562e-05"],
  [0.375, 2, "0.38"],
  [2.5, 1, "2"],
  [-Infinity, 9, "-0x1p+128"],
])("f32 %d with %s digits prints as %s", (value, digits, text) => {
  expect(f32.toDecimal(f32.fromNumber(value), digits)).toBe(text);
});

test.each([
  [0x7fc00000, "0x1.8p+128"],
  [0xff800001, "-0x1.000002p+128"],
  [0x00000003, "0x1.8p-148"],
  [0x80000000, "-0x0p+0"],
  [0x3f800000, "0x1p+0"],
])("f32 bits %i are %s", (bits, text) => {
  expect([f32.toHex(bits), f32.parse(text)]).toEqual([text, bits]);
});

test.each(["", ".", "1e", "0x1.8", "inf", "NaN", "1 ", "--1", "1e39", "0x1p+129", "0x1.ffffffp+127", "1e99999999999"])(
  "%j is not an f32",
  (text) => expect(f32.parse(text)).toBeUndefined(),
);

test("a digit far to the right breaks a tie", () => {
  const tie = "1.000000059604644775390625";
  expect(f32.parse(tie + "0".repeat(5000))).toBe(0x3f800000);
  expect(f32.parse(`${tie}${"0".repeat(5000)}1`)).toBe(0x3f800001);
});

test("extreme exponents underflow", () => {
  expect(f64.parse("1e-99999999999")).toBe(0n);
  expect(f64.parse("0x1p-99999999999", Rounding.TowardPositive)).toBe(1n);
  expect(f64.parse("0e99999999999")).toBe(0n);
  expect(f64.parse("4.9e-324")).toBe(1n);
});
