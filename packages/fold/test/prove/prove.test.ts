import { expect, test } from "vitest";
import {
  allOf,
  approximate,
  constant,
  dropNaN,
  FloatClass,
  fastMath,
  Liberty,
  library,
  may,
  never,
  notNaN,
  nsz,
  op,
  rule,
  unflushed,
  value,
  width,
} from "../../src/language/index.js";
import { BELOW_ONE, undef } from "../../src/language/terms.js";
import { proveRules } from "../../src/prove/index.js";

const [x, y, p, q, c] = [value("x"), value("y"), value("p"), value("q"), constant("c")];
const difference = op.fsub(x, op.floor(x));
const outsideWindow = never(x, FloatClass.NegSmall | FloatClass.NegSubnormal);
const usual = allOf(dropNaN, nsz, library, approximate, unflushed);
const NOT_FINITE = /NaN\)|Infinity\)/;

test.each(
  [
    [rule("SMod as (r + b) rem b", op.smod(x, y), op.srem(op.iadd(op.srem(x, y), y), y)), /x = 0x\w+, y = 0x/],
    [rule("x + 0.0 with signed zeros kept", op.fadd(x, 0), x, unflushed), /x = 0x8000 \(-0\)/],
    [
      rule("the unguarded clamped fract", op.fmin(difference, BELOW_ONE), op.fract(x), library, fastMath),
      /x = 0x\w+ \(-(0\.0|[\d.]+e-)/,
    ],
    [
      rule("a negation moved across an unsigned division", op.ineg(op.udiv(x, c)), op.udiv(op.ineg(x), c)),
      /x = 0x\w+, c = 0x/,
    ],
    [
      rule(
        "NMin excused by NotInf alone",
        op.nmin(op.fract(x), BELOW_ONE),
        op.fract(x),
        outsideWindow,
        library,
        may(Liberty.NotInf),
      ),
      /NaN\)/,
    ],
    [rule("Fract where subnormals are preserved", difference, op.fract(x), nsz), /DenormPreserve/],
    [rule("x * 1 where subnormals must flush", op.fmul(x, 1), x), /DenormFlushToZero|flushes/],
    [rule("x * 0 without NSZ", op.fmul(x, 0), 0, notNaN), /x = 0x\w+ \(-/],
    [
      rule(
        "a constant rounded the wrong way",
        op.fadd(op.select(p, c, 1), 3),
        op.select(p, op.fadd(c, 3), 4),
        unflushed,
      ),
      /toward zero/,
    ],
    [rule("x - x by the default mode's liberties", op.fsub(x, x), 0, usual), NOT_FINITE],
    [rule("x / x by them", op.fdiv(x, x), 1, usual), /x = 0x/],
    [rule("NMax removed by a range", op.nmax(x, 0), x, never(x, FloatClass.Negative), usual), /NaN\)/],
    [rule("FMax removed by a range", op.fmax(x, 0), x, never(x, FloatClass.Negative), usual), /NaN\)/],
    [
      rule("the clamp of a fraction removed", op.fmin(op.fract(x), BELOW_ONE), op.fract(x), outsideWindow, usual),
      NOT_FINITE,
    ],
    [rule("NMin then NMax as NClamp", op.nmax(op.nmin(x, 4), 2), op.nclamp(x, 2, 4), usual), /NaN\)/],
    [rule("a choice as FMax", op.select(op.flt(x, 2), 2, x), op.fmax(x, 2), usual), /NaN\)/],
    [rule("a choice as Step", op.select(op.flt(x, y), 0, 1), op.step(y, x), usual), /NaN\)/],
    [rule("x * 0 beside a test for NaN", op.fmul(x, 0), 0, nsz), NOT_FINITE],
    [rule("a select that hid poison", op.select(p, q, false), op.both(p, q)), /q is poison/],
    [rule("poison for an undefined value", op.select(p, x, undef), x), /x is poison/],
    [rule("a division that may trap", op.imul(op.isub(x, x), y), op.umod(y, y)), /y = 0x0/],
    [rule("a shift that may be poison", op.shl(x, op.and(y, 7)), op.shl(x, y)), /y = 0x/],
    [rule("a false identity of reals", op.fmul(op.fadd(x, c), y), op.fadd(op.fmul(x, y), c), fastMath), /c = /],
    [rule("a lane mixed up", op.lanes[0](op.iadd(x, op.splat(y))), op.iadd(op.lanes[1](x), y)), /x\[0\] = /],
  ].map((row) => [row[0].name, ...row]),
)("refutes %s", async (_name, wrong, counterexample) => {
  const [{ holds, checks }] = await proveRules([wrong]);
  expect(holds).toBe(false);
  expect(checks.at(-1)).toMatchObject({ verdict: "refuted", counterexample: expect.stringMatching(counterexample) });
});

test("finds the one wrong input in 2^32, which no sample would", async () => {
  const needle = rule("needle", op.ieq(op.imul(x, 77), 0x12345679), false, op.ieq(op.or(op.and(x, 0), width(x)), 32));
  const [{ checks }] = await proveRules([needle]);
  const found = Number(/x = (\w+)/.exec(checks.at(-1).counterexample)[1]);
  expect(checks.at(-1).types).toEqual(["i32"]);
  expect(Math.imul(found, 77)).toBe(0x12345679);
});

test("says how each width was shown", async () => {
  const sum = rule("sum", op.iadd(op.and(x, y), op.or(x, y)), op.iadd(x, y));
  const proofs = await proveRules([sum, rule("power", op.pow(x, 1), x, unflushed)], { jobs: 2 });
  expect(
    proofs.map(({ holds, status, checks }) => [
      holds,
      status,
      ...checks.map(({ types, verdict }) => `${types} ${verdict}`),
    ]),
  ).toEqual([
    [true, "proved", "i8 exhaustive", "i16 z3", "i32 z3", "i64 z3"],
    [false, "sampled", "f16 exhaustive", "f32 sampled"],
  ]);
});

test("a rule that can never apply does not hold", async () => {
  const [{ holds }] = await proveRules([rule("never", op.iadd(x, c), x, op.ult(c, 0))]);
  expect(holds).toBe(false);
});
