import { describe, expect, test } from "vitest";
import { decode, encode, fusedMultiplyAdd, product, quotient, squareRoot } from "../src/float/exact.js";
import { Denormals, f16, f32, Rounding } from "../src/index.js";
import {
  compare,
  HALF,
  IEEE,
  negated,
  over,
  plus,
  ROUNDINGS,
  randomBits,
  SINGLE,
  same,
  times,
  toWhole,
} from "./oracle.js";

function checkUnary({ format: f, value, round, search, isNegative }, a, rounding) {
  const x = value(a);
  same(
    f.roundToIntegral(a, rounding),
    round([toWhole(x, rounding), 1n], rounding, isNegative(a)),
    "integral",
    a,
    rounding,
  );
  const root = x[0] < 0n ? f.nan : search(isNegative(a), (y) => compare(x, times(y, y)), rounding);
  same(f.sqrt(a, rounding), root, "sqrt", a, rounding);
}

describe.each(IEEE)("$name", (model) => {
  const { format: f, value, round, isNegative, edges } = model;
  const random = randomBits(model.width);
  const pairs = [
    ...edges.flatMap((a, i) => edges.filter((_, j) => model.width < 64 || (i + j) % 5 === 0).map((b) => [a, b])),
    ...Array.from({ length: 300 }, () => [model.sample(random), model.sample(random)]),
  ];
  const zeroSign = (first, second, rounding) =>
    rounding === Rounding.TowardNegative ? first || second : first && second;

  test.each(ROUNDINGS)("finite arithmetic matches fractions in rounding mode %i", (rounding) => {
    for (const [a, b] of pairs) {
      const [x, y] = [value(a), value(b)];
      const [minusA, minusB] = [isNegative(a), isNegative(b)];
      const check = (name, exact, negativeZero) =>
        same(f[name](a, b, rounding), round(exact, rounding, negativeZero), name, a, b);
      check("add", plus(x, y), zeroSign(minusA, minusB, rounding));
      check("sub", plus(x, negated(y)), zeroSign(minusA, !minusB, rounding));
      check("mul", times(x, y), minusA !== minusB);
      // Cancelling the rounded product exposes the bits that an unfused one would lose.
      const c = random(1) && f.isFinite(f.mul(a, b)) ? f.neg(f.mul(a, b)) : model.sample(random);
      const fused = round(plus(times(x, y), value(c)), rounding, zeroSign(minusA !== minusB, isNegative(c), rounding));
      same(f.fma(a, b, c, rounding), fused, "fma", a, b, c);
      if (y[0] === 0n) continue;
      const rest = (direction) => plus(x, times(y, [-toWhole(over(x, y), direction), 1n]));
      check("div", over(x, y), minusA !== minusB);
      check("mod", rest(Rounding.TowardNegative), minusB);
      if (rounding !== Rounding.NearestEven) continue;
      same(f.rem(a, b), round(rest(Rounding.TowardZero), rounding, minusA), "rem", a, b);
      same(f.remainder(a, b), round(rest(Rounding.NearestEven), rounding, minusA), "remainder", a, b);
    }
  });

  test("roots, integral values, scaling and order match fractions", () => {
    for (const [a, b] of pairs.filter((_, i) => i % 3 === 0)) {
      const rounding = Number(random(2));
      checkUnary(model, a, rounding);
      const power = random(12) % BigInt(3 * f.maxExponent);
      same(
        f.ldexp(a, Number(power), rounding),
        round(times(value(a), [1n << power, 1n]), rounding, isNegative(a)),
        "ldexp",
        a,
        power,
      );
      same(
        f.ldexp(a, -Number(power), rounding),
        round(times(value(a), [1n, 1n << power]), rounding, isNegative(a)),
        "ldexp",
        a,
        -power,
      );
      const order = compare(value(a), value(b));
      expect([f.lt(a, b), f.le(a, b), f.eq(a, b)]).toEqual([order < 0, order <= 0, order === 0]);
    }
  });

  test.each(ROUNDINGS)("special operands follow IEEE 754 in rounding mode %i", (rounding) => {
    const specials = [0, -0, 1, -1, Infinity, -Infinity, NaN];
    for (const x of specials) {
      for (const y of specials) {
        const [a, b] = [f.fromNumber(x), f.fromNumber(y)];
        same(f.mul(a, b, rounding), f.fromNumber(x * y), "mul", x, y);
        same(f.div(a, b, rounding), f.fromNumber(x / y), "div", x, y);
        same(f.rem(a, b), f.fromNumber(x % y), "rem", x, y);
        if (x + y !== 0) same(f.add(a, b, rounding), f.fromNumber(x + y), "add", x, y);
      }
    }
    expect(f.fma(f.maxFinite, f.maxFinite, f.neg(f.infinity), rounding)).toBe(f.neg(f.infinity));
    expect(f.fma(f.infinity, f.zero, f.one, rounding)).toBe(f.nan);
  });

  test("flushing applies to operands and results, and keeps the sign", () => {
    const [tiny, half, large] = [f.bits.one, f.fromNumber(-0.5), f.maxFinite];
    for (const rounding of ROUNDINGS) {
      expect(f.mul(f.minNormal, half, rounding, Denormals.Flush)).toBe(f.negativeZero);
      expect(f.isSubnormal(f.mul(f.minNormal, half, rounding))).toBe(true);
      expect(f.mul(tiny, large, rounding, Denormals.Flush)).toBe(f.zero);
      expect(f.add(f.minNormal, tiny, rounding, Denormals.Flush)).toBe(f.minNormal);
      expect(f.div(f.one, tiny, rounding, Denormals.Flush)).toBe(f.infinity);
      expect(f.sqrt(f.neg(tiny), rounding, Denormals.Flush)).toBe(f.negativeZero);
    }
    expect([f.eq(tiny, f.zero, Denormals.Flush), f.eq(tiny, f.zero)]).toEqual([true, false]);
  });

  test("min and max order the zeros and avoid NaN", () => {
    expect([f.min(f.zero, f.negativeZero), f.max(f.negativeZero, f.zero)]).toEqual([f.negativeZero, f.zero]);
    expect([f.min(f.nan, f.one), f.max(f.one, f.nan), f.min(f.nan, f.nan)]).toEqual([f.one, f.one, f.nan]);
  });

  test("neighbours and exponents reach the ends of the range", () => {
    expect(f.nextAfter(f.zero, f.neg(f.one))).toBe(f.neg(f.bits.one));
    expect(f.nextAfter(f.infinity, f.zero)).toBe(f.maxFinite);
    expect(f.nextAfter(f.neg(f.maxFinite), f.neg(f.infinity))).toBe(f.neg(f.infinity));
    const exponents = [f.bits.one, f.one, f.maxFinite, f.zero].map((a) => f.exponent(a));
    expect(exponents).toEqual([f.minExponent - f.precision + 1, 0, f.maxExponent, undefined]);
  });
});

test("every finite f16 has the right root and integral value", () => {
  for (let a = 0; a < 0x10000; a++) {
    if (HALF.isFinite(a)) checkUnary(HALF, a, (a + (a >> 2) + (a >> 10)) % 4);
  }
});

test.each([HALF, SINGLE])("$name shortcuts match the exact path", ({ format: f, sample }) => {
  const random = randomBits(7);
  for (let i = 0; i < 10000; i++) {
    const [a, b, c, rounding] = [sample(random), sample(random), sample(random), i % 4];
    if (f.isZero(a) || f.isZero(b)) continue;
    same(f.add(a, b, rounding), fusedMultiplyAdd(f, a, f.one, b, rounding), "add", a, b);
    same(f.fma(a, b, c, rounding), fusedMultiplyAdd(f, a, b, c, rounding), "fma", a, b, c);
    same(f.mul(a, b, rounding), encode(f, product(decode(f, a), decode(f, b)), rounding), "mul", a, b);
    same(f.div(a, b), encode(f, quotient(decode(f, a), decode(f, b)), Rounding.NearestEven), "div", a, b);
    same(f.sqrt(f.abs(a)), encode(f, squareRoot(decode(f, f.abs(a))), Rounding.NearestEven), "sqrt", a);
  }
});

test("a fused multiply-add is not rounded through a double", () => {
  // The product is a tie between two floats, and the addend is too small for a double to keep.
  const [a, b] = [f32.fromNumber(4097), f32.fromNumber(4097)];
  expect(f32.toNumber(f32.fma(a, b, f32.fromNumber(2 ** -60)))).toBe(4097 * 4097 + 1);
  expect(f32.toNumber(f32.fma(a, b, f32.zero))).toBe(4097 * 4097 - 1);
  expect(f16.add(0x3c00, 0x0001, Rounding.TowardPositive)).toBe(0x3c01);
});
