import { expect, test } from "vitest";
import { Denormals, f16, f32, f64, float8e4m3, float8e5m2, i8, i16, i32, i64, Rounding } from "../src/index.js";
import { FORMATS, HALF, ROUNDINGS, randomBits, same, toWhole } from "./oracle.js";

const INTEGERS = [i8, i16, i32, i64];

function checkToInteger(source, a, int, signed, rounding) {
  const whole = toWhole(source.value(a), rounding);
  const fits = whole === (signed ? BigInt.asIntN : BigInt.asUintN)(int.width, whole);
  same(source.format.toInteger(int, a, signed, rounding), fits ? int.fromBigInt(whole) : undefined, source.name, a);
  same(source.format.toIntegerSaturating(int, a, signed, rounding), int.saturate(whole, signed), source.name, a);
}

function checkConversion(source, a, target, rounding) {
  const expected = target.round(source.value(a), rounding, source.isNegative(a));
  same(target.format.convert(source.format, a, rounding), expected, source.name, a, target.name, rounding);
}

test.each(FORMATS)("$name converts to every format and integer", (source) => {
  const random = randomBits(1);
  for (const a of [...source.edges, ...Array.from({ length: 60 }, () => source.sample(random))]) {
    for (const rounding of ROUNDINGS) {
      for (const target of FORMATS) checkConversion(source, a, target, rounding);
      for (const int of INTEGERS) for (const signed of [false, true]) checkToInteger(source, a, int, signed, rounding);
    }
  }
});

test.each(FORMATS)("integers convert to $name", ({ format, round }) => {
  const random = randomBits(2);
  for (let i = 0; i < 600; i++) {
    const [int, signed, rounding] = [INTEGERS[i % 4], random(1) === 1n, Number(random(2))];
    const a = int.fromBigInt(random(1 + (i % 63)) << random(3));
    same(format.fromInteger(int, a, signed, rounding), round([int.toBigInt(a, signed), 1n], rounding), a, signed);
  }
});

test("every f16 widens exactly, and narrows and truncates correctly", () => {
  for (let a = 0; a < 0x10000; a++) {
    const back = f16.isNaN(a) ? f16.nan : a;
    same(f16.convert(f32, f32.convert(f16, a)), back, a);
    same(f16.convert(f64, f64.convert(f16, a)), back, a);
    same(f16.isFinite(a), HALF.isFinite(a), a);
    if (!HALF.isFinite(a)) continue;
    const [numerator, denominator] = HALF.value(a);
    same(f16.toNumber(a) + 0, Number(numerator) / Number(denominator), a);
    checkToInteger(HALF, a, i16, a % 3 === 0, Rounding.TowardZero);
    checkConversion(HALF, a, FORMATS[3 + (a % 3)], (a >> 2) % 4);
  }
});

test("a 64-bit integer is rounded once", () => {
  expect(f32.toNumber(f32.fromInteger(i64, 2n ** 60n + 2n ** 36n + 1n, false))).toBe(2 ** 60 + 2 ** 37);
  expect(f32.toNumber(f32.fromInteger(i64, 2n ** 60n + 2n ** 36n, false))).toBe(2 ** 60);
});

test("the ends of an integer's range, infinities and NaN", () => {
  expect(f32.toInteger(i32, f32.fromNumber(2 ** 31), true)).toBeUndefined();
  expect(f32.toInteger(i32, f32.fromNumber(-(2 ** 31)), true)).toBe(0x80000000);
  expect(f64.toInteger(i64, f64.fromNumber(2 ** 64), false)).toBeUndefined();
  expect([f32.nan, f32.infinity].map((a) => f32.toInteger(i32, a, true))).toEqual([undefined, undefined]);
  expect([f32.nan, f32.infinity].map((a) => f32.toIntegerSaturating(i32, a, true))).toEqual([0, 0x7fffffff]);
});

test("float8 overflows to NaN or infinity unless it saturates", () => {
  const large = f32.fromNumber(-1e6);
  expect([float8e4m3.convert(f32, large), float8e4m3.convertSaturating(f32, large)]).toEqual([0x7f, 0xfe]);
  expect([float8e5m2.convert(f32, large), float8e5m2.convertSaturating(f32, large)]).toEqual([0xfc, 0xfb]);
  expect([f32.infinity, f32.nan].map((a) => float8e4m3.convertSaturating(f32, a))).toEqual([0x7e, 0x7f]);
  expect([0x7e, 0x7f].map((a) => float8e4m3.toNumber(a))).toEqual([448, NaN]);
});

test("a conversion flushes both its operand and its result", () => {
  expect(f32.convert(f16, 0x8001, Rounding.NearestEven, Denormals.Flush)).toBe(f32.negativeZero);
  expect(f16.convert(f32, f32.fromNumber(1e-6), Rounding.NearestEven, Denormals.Flush)).toBe(0);
  expect(f16.convert(f32, f32.fromNumber(1e-6))).toBe(17);
});
