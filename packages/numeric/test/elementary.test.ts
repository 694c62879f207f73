import { describe, expect, test } from "vitest";
import { encode } from "../src/float/exact.js";
import { Denormals, elementary, f16, f32, f64, Rounding } from "../src/index.js";
import * as estimate from "../src/transcendental/estimate.js";
import { FixedPoint } from "../src/transcendental/fixed-point.js";
import * as precise from "../src/transcendental/precise.js";
import { DOUBLE, ROUNDINGS, randomBits, SINGLE, same } from "./oracle.js";

// The engine's functions are the oracle: they are not correctly rounded, but they are within a few units of a double.
const ENGINE = {
  exp2: (x) => 2 ** x,
  inverseSqrt: (x) => 1 / Math.sqrt(x),
  radians: (x) => (x / 180) * Math.PI,
  degrees: (x) => (x / Math.PI) * 180,
  pow: (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y),
};
const SPECIALS = [0, -0, 1, -1, 2, -3, 0.5, -0.5, Infinity, -Infinity, NaN];

describe.each(Object.keys(elementary))("%s", (name) => {
  const engine = ENGINE[name] ?? Math[name];
  const isBinary = name === "pow" || name === "atan2";
  const call = (f, a, b, rounding) =>
    isBinary ? elementary[name](f, a, b, rounding) : elementary[name](f, a, rounding);

  function check(f, a, b, rounding = Rounding.NearestEven) {
    const value = engine(f.toNumber(a), f.toNumber(b));
    // A double that has overflowed or underflowed says nothing of a directed rounding.
    if (rounding !== Rounding.NearestEven && (value === 0 || !Number.isFinite(value))) return;
    const actual = call(f, a, b, rounding);
    const [low, high] = [1 - 2 ** -49, 1 + 2 ** -49].map((factor) => f.fromNumber(value * factor, rounding));
    if (f !== f64 || !f.isNormal(actual)) same(actual, actual === high ? high : low, name, a, b, rounding);
    else expect(Math.abs(f.toNumber(actual) / value - 1), `${a} ${b}`).toBeLessThan(2 ** -49);
  }

  test("agrees with the engine on every f16", () => {
    for (let a = 0; a < 0x10000; a++) check(f16, a, Math.imul(a, 40503) & 0xffff);
  });

  test("agrees with the engine on special, edge and random values", () => {
    const random = randomBits(5);
    for (const f of [f32, f64])
      for (const x of SPECIALS) for (const y of isBinary ? SPECIALS : [0]) check(f, f.fromNumber(x), f.fromNumber(y));
    for (const a of SINGLE.edges) check(f32, a, SINGLE.sample(random), Number(random(2)));
    for (let i = 0; i < 3000; i++) check(f32, SINGLE.sample(random), SINGLE.sample(random), i % 40 < 4 ? i % 4 : 0);
    for (let i = 0; i < 12; i++) check(f64, DOUBLE.sample(random), DOUBLE.sample(random));
  });
});

const [QUICK, SLOW] = [{ ...estimate }, { ...precise }];
test.each(Object.keys(SLOW).filter((name) => name in QUICK))("the estimate of %s keeps its error bound", (name) => {
  const random = randomBits(6);
  const real = new FixedPoint(400);
  let compared = 0;
  for (let i = 0; i < 200; i++) {
    const [x, y] = [f32.toNumber(SINGLE.sample(random)), f32.toNumber(SINGLE.sample(random))];
    const engine = Math.abs((ENGINE[name] ?? Math[name])(x, y));
    if (!(engine > 1e-46 && engine < 1e39) || (name === "pow" && x <= 0)) continue;
    const value = f64.toNumber(encode(f64, SLOW[name](real, x, y), Rounding.NearestEven));
    expect(Math.abs(QUICK[name](x, y) / value - 1), `${x} ${y}`).toBeLessThan(estimate.ESTIMATE_ERROR / 4);
    compared++;
  }
  expect(compared).toBeGreaterThan(30);
});

test.each(ROUNDINGS)("exact results stay exact in rounding mode %i", (rounding) => {
  for (const f of [f16, f32, f64]) {
    const at = (name, ...values) => f.toNumber(elementary[name](f, ...values.map((x) => f.fromNumber(x)), rounding));
    expect([at("exp2", -3), at("log2", 0.125), at("inverseSqrt", 16), at("cos", 0)]).toEqual([0.125, -3, 0.25, 1]);
    expect([at("pow", 81, 0.75), at("pow", -3, 5), at("pow", 0.25, -1.5)]).toEqual([27, -243, 8]);
  }
});

test("a power that is a tie rounds to even", () => {
  expect(f32.toNumber(elementary.pow(f32, f32.fromNumber(4097), f32.fromNumber(2)))).toBe(4097 * 4097 - 1);
  expect(elementary.exp2(f32, f32.fromNumber(-150))).toBe(0);
  expect(elementary.pow(f32, f32.fromNumber(-4097), f32.fromNumber(3), Rounding.TowardNegative)).toBe(
    f32.fromNumber(-(4097 ** 3), Rounding.TowardNegative),
  );
});

test("directed rounding sees differences that no double holds", () => {
  expect(elementary.sin(f32, f32.minNormal, Rounding.TowardZero)).toBe(f32.minNormal - 1);
  expect(elementary.sin(f32, f32.minNormal, Rounding.TowardZero, Denormals.Flush)).toBe(0);
  expect(elementary.tan(f32, f32.minNormal, Rounding.TowardZero)).toBe(f32.minNormal);
  expect(elementary.tanh(f32, f32.maxFinite, Rounding.TowardZero)).toBe(f32.one - 1);
  expect(elementary.exp(f32, f32.maxFinite, Rounding.TowardZero)).toBe(f32.maxFinite);
  expect(elementary.exp(f32, f32.neg(f32.maxFinite), Rounding.TowardPositive)).toBe(1);
});
