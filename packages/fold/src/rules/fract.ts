// `x - floor(x)` and its clamped forms. GLSL's `Fract` is not clamped; OpenCL's is, and differs at infinity and -0.
import { FloatClass } from "../language/float-classes.js";
import { Liberty } from "../language/liberty.js";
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

/** Just below zero, the difference rounds to 1. No flag excuses that. */
function staysBelowOne(): Condition {
  return anyOf(never(x, FloatClass.NegSmall | FloatClass.NegSubnormal), may(Liberty.TowardZero));
}

/** A clamped form, what it becomes, and when. */
type Unclamping = readonly [pattern: Term, result: Term, condition: Condition];

/** `fraction` is `fract(x)` or spells it out, and `reading` lists its instructions. */
function unclampings(fraction: Term, reading: readonly Term[]): Unclamping[] {
  return [fmin, nmin].map((min): Unclamping => {
    const clamped = min(fraction, BELOW_ONE);
    // Either minimum is a guard, which gives the clamp where `Fract` gives NaN.
    const sameAtNaN = unseen([clamped, fraction], reading);
    return [clamped, fract(x), allOf(library, staysBelowOne(), sameAtNaN, may(Liberty.FullPrecision))];
  });
}

function openclUnclamping(): Unclamping {
  const difference = fsub(x, clFloor(x));
  const clamped = clFmin(difference, BELOW_ONE);
  return [clamped, clFract(x), allOf(nsz, unseen([clamped, difference], [difference, clFloor(x)]))];
}

export function fractions(): Rule[] {
  const [glsl, opencl] = [fsub(x, floor(x)), fsub(x, clFloor(x))];
  const clamped = [...unclampings(glsl, [glsl, floor(x)]), ...unclampings(fract(x), [fract(x)])];
  return [
    rule("fract", glsl, fract(x), library, anyOf(approximate, staysBelowOne())),
    ...clamped.map((parts: Unclamping): Rule => rule("fract-clamped", ...parts)),
    rule("opencl-fract", opencl, clFract(x), nsz, unseen([opencl], [opencl, clFloor(x)]), staysBelowOne()),
    rule("opencl-fract-clamped", ...openclUnclamping()),
  ];
}

export function guardedFractions(): Rule[] {
  return [
    ...unclampings(fract(x), [fract(x)]).flatMap((parts: Unclamping): Rule[] => guarded("fract-guarded", ...parts)),
    ...guarded("opencl-fract-guarded", ...openclUnclamping()),
  ];
}
