import { afterAll, expect, test } from "vitest";
import { laneOperation, sortFor, USUAL_MODE } from "../../src/language/lanes.js";
import { allOperators } from "../../src/language/relations.js";
import { Kind } from "../../src/language/terms.js";
import { BOOL, Formula } from "../../src/prove/formula.js";
import { evaluator } from "../../src/prove/program.js";
import { Sampler } from "../../src/prove/samples.js";
import { Semantics } from "../../src/prove/semantics.js";
import { scriptFor } from "../../src/prove/smt.js";
import { Solver } from "../../src/prove/solver.js";

const solver = new Solver();
afterAll(() => solver.close());

const SORTS = {
  i: sortFor(Kind.Int, 32),
  n: sortFor(Kind.Int, 8),
  j: sortFor(Kind.Int, 16),
  f: sortFor(Kind.Float, 32),
  g: sortFor(Kind.Float, 16),
  b: BOOL,
};
// The solver is told nothing of the first three, and the evaluator has no single lane for the others.
const lanewise = allOperators().filter(
  ({ name, sorts, shapes }) =>
    !/^(pow|exp2|fmod|pair|clFract)$|Carry|Borrow|Extended/.test(name) &&
    !/[ae]/.test(sorts) &&
    shapes.length < sorts.length,
);

test.each(lanewise)("the proof's model of $name, in SMT-LIB, agrees with the evaluator", async (operator) => {
  const f = new Formula();
  const sampler = new Sampler();
  const sorts = [...operator.sorts].map((letter) => SORTS[letter]);
  const result = sorts.pop();
  const agreements = Array.from({ length: 60 }, (_, round) => {
    const [towardZero, flushes] = [round & 1, (round >> 1) & 1];
    const on = (bit) => (bit ? f.true : f.false);
    const setting = {
      towardZero: on(towardZero),
      flushes: on(flushes),
      notNaN: f.false,
      notInf: f.false,
      nsz: f.false,
      passesNaN: f.false,
      absorbs: f.false,
    };
    const bits = sorts.map((sort) => (sort === BOOL ? sampler.below(2) : sampler.number(sort)));
    const args = bits.map((each, i) => ({ value: f.literal(sorts[i], each), poison: f.false, signless: f.false }));
    const { value, poison } = new Semantics(f, setting).lane(operator, result, args);
    const operation = laneOperation(operator, result, sorts, {
      ...USUAL_MODE,
      rounding: towardZero,
      denormals: flushes,
    });
    const expected = operation(...bits.map((each, i) => (sorts[i] === BOOL ? each === 1 : each)));
    return typeof expected === "symbol"
      ? poison
      : f.and(f.not(poison), f.identical(value, f.literal(result, Number(expected))));
  });
  expect(evaluator([], agreements)([]).indexOf(false)).toBe(-1);
  const { text } = scriptFor({ formula: f, assumption: f.true, goal: f.and(...agreements) }, "bits");
  expect(await solver.check(text, 10_000_000)).toBe("unsatisfiable");
});
