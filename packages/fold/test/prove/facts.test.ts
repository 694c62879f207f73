// The proof of the facts finds wrong transfer functions. `npm run prove` runs it on the real ones.
import { Op } from "@spirvana/ir";
import { afterAll, expect, test } from "vitest";
import { boundsCheck } from "../../scripts/facts/bounds-samples.js";
import { classTransferObligation } from "../../scripts/facts/class-obligations.js";
import { integerTransferObligation } from "../../scripts/facts/integer-obligations.js";
import { transferCheck } from "../../scripts/facts/integer-samples.js";
import { discharge } from "../../scripts/facts/obligation.js";
import { transferFloat } from "../../src/facts/float-transfer.js";
import { integerTransfers, transferInteger } from "../../src/facts/integer-transfer.js";
import { FloatClass } from "../../src/language/float-classes.js";
import { Decider } from "../../src/prove/decide.js";
import { EFFORT } from "../../src/prove/prove.js";
import { Solver } from "../../src/prove/solver.js";

const solver = new Solver();
afterAll(() => solver.close());
const verdicts = async (obligation) =>
  (await discharge(obligation, new Decider(solver, EFFORT, new Map()))).map(({ verdict }) => verdict);
const or = integerTransfers().get(Op.BitwiseOr);

test("a right transfer function is proved at every width, and is refuted for another opcode", async () => {
  expect(await verdicts(integerTransferObligation(Op.BitwiseOr, or))).toEqual(["z3", "z3", "z3", "z3"]);
  expect(await verdicts(integerTransferObligation(Op.IAdd, or))).toEqual(["refuted"]);
});

test("a fault on one path of one width is found, which no sample would", async () => {
  const needle = (d, a, b) => {
    const { int } = d;
    const scrambled = int.xor(int.shl(a.umax, 3), int.add(a.umax, int.shl(int.one, 5)));
    const isHit = int.width === 32 && d.equal(scrambled, int.shl(int.allOnes, 17));
    return isHit ? d.withBits(int.allOnes, int.zero) : or(d, a, b);
  };
  expect(await verdicts(integerTransferObligation(Op.BitwiseOr, needle))).toEqual(["z3", "z3", "refuted"]);
});

test("a range is proved over whole numbers, and not once it forgets that a sum can wrap", async () => {
  const sum = (wraps) => (d, a, b) => {
    const { int } = d;
    const isRare = int.width === 64 && d.equal(int.add(a.umax, b.umax), int.shl(int.allOnes, 17));
    if (int.carries(a.umax, b.umax) && !(wraps && isRare)) return d.unknown;
    return d.between(int.add(a.umin, b.umin), int.add(a.umax, b.umax), false);
  };
  expect(await verdicts(integerTransferObligation(Op.IAdd, sum(false)))).toEqual(["z3", "z3", "z3", "z3"]);
  expect(await verdicts(integerTransferObligation(Op.IAdd, sum(true)))).toEqual(["z3", "z3", "z3", "refuted"]);
});

test("a fraction that is never 1 is refuted", async () => {
  const withoutOne = (...args) => transferFloat(...args) & ~FloatClass.PosOne;
  expect(await verdicts(classTransferObligation(Op.GlslFract, withoutOne))).toEqual(["refuted"]);
});

test("samples catch wrong known bits and bounds", () => {
  expect(transferCheck(Op.IAdd, (_op, ...rest) => transferInteger(Op.BitwiseOr, ...rest)).run()).toMatch(/at 8 bits/);
  const unrounded = (_f, a, b) => ({ low: a.low + b.low, high: a.high + b.high, mayBeNaN: true });
  expect(boundsCheck(Op.FAdd, unrounded).run()).toMatch(/at 16 bits/);
});
