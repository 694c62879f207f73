// `x - floor(x)` and its clamped forms. GLSL's `Fract` is not clamped; OpenCL's is, and differs at infinity and -0.
import { FloatClass } from "../facts/float-classes.js";
import { clFloor, clFmin, clFract, floor, fmin, fract, fsub, nmin, select } from "../language/operators.js";
import {
  allOf,
  anyOf,
  approximate,
  type Condition,
  library,
  may,
  never,
  nsz,
  type Rule,
  rule,
  where,
} from "../language/rule.js";
import { BELOW_ONE, type Term } from "../language/terms.js";
import { Liberty } from "../liberties/liberty.js";
import { p, q, x, y, z } from "./variables.js";

/** A place for a term inside a larger one, and what may be assumed of the lanes that are read from there. */
interface Context {
  readonly around: (term: Term) => Term;
  readonly given: (condition: Condition) => Condition;
}

function arms(condition: Term, other: Term): Context[] {
  return [true, false].map(
    (outcome: boolean): Context => ({
      around: (term) => (outcome ? select(condition, term, other) : select(condition, other, term)),
      given: (inner) => where(condition, outcome, inner),
    }),
  );
}

/** Under one select or two, as guards for NaN and for infinity put it. */
function guarded(name: string, pattern: Term, result: Term, condition: Condition): Rule[] {
  const nested = arms(p, y).flatMap((outer: Context): Context[] =>
    arms(q, z).map(
      (inner: Context): Context => ({
        around: (term) => outer.around(inner.around(term)),
        given: (need) => outer.given(inner.given(need)),
      }),
    ),
  );
  return [...arms(p, y), ...nested].map(
    ({ around, given }: Context): Rule => rule(name, around(pattern), around(result), given(condition)),
  );
}

/** Nobody sees what an infinite or NaN `x` gives: `spreading` has that NaN as its result or operand, and `reading` has `x`. */
function unseen(spreading: readonly Term[], reading: readonly Term[]): Condition {
  const infinite = anyOf(
    never(x, FloatClass.Inf),
    ...reading.map((term: Term): Condition => may(Liberty.NotInf, term)),
  );
  const finite = allOf(infinite, never(x, FloatClass.NaN));
  return anyOf(finite, ...spreading.map((term: Term): Condition => may(Liberty.NotNaN, term)));
}

export function fractions(): Rule[] {
  // Just below zero, the difference rounds to 1. No flag excuses that.
  const belowOne = anyOf(never(x, FloatClass.NegSmall | FloatClass.NegSubnormal), may(Liberty.TowardZero));
  const clampIdle = allOf(belowOne, may(Liberty.FullPrecision));
  const difference = fsub(x, floor(x));
  const rules = [rule("fract", difference, fract(x), library, anyOf(approximate, belowOne))];

  for (const min of [fmin, nmin]) {
    // `FMin` may pass the NaN on, as `Fract` does, while `NMin` must give the clamp.
    const passes = (hidden: Condition): Condition => (min === fmin ? anyOf(hidden, approximate) : hidden);
    const spelledOut = min(difference, BELOW_ONE);
    const hidden = unseen([spelledOut, difference], [difference, floor(x)]);
    rules.push(rule("fract-clamped", spelledOut, fract(x), library, passes(hidden), clampIdle));

    const clamped = min(fract(x), BELOW_ONE);
    const needs = allOf(library, passes(unseen([clamped, fract(x)], [fract(x)])), clampIdle);
    rules.push(rule("fract-clamped", clamped, fract(x), needs), ...guarded("fract-guarded", clamped, fract(x), needs));
  }

  const plain = fsub(x, clFloor(x));
  const clamped = clFmin(plain, BELOW_ONE);
  const needs = allOf(nsz, unseen([clamped, plain], [plain, clFloor(x)]));
  return [
    ...rules,
    rule("opencl-fract", plain, clFract(x), nsz, unseen([plain], [plain, clFloor(x)]), belowOne),
    rule("opencl-fract-clamped", clamped, clFract(x), needs),
    ...guarded("opencl-fract-guarded", clamped, clFract(x), needs),
  ];
}
