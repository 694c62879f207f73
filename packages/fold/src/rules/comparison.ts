import type { Maker } from "../language/maker.js";
import {
  both,
  either,
  feq,
  fge,
  fgt,
  fle,
  flt,
  fne,
  fneg,
  fueq,
  fuge,
  fugt,
  fule,
  fult,
  fune,
  iadd,
  ieq,
  ine,
  ineg,
  isInf,
  isNan,
  isub,
  lnot,
  not,
  or,
  sabs,
  sclamp,
  sge,
  sle,
  slt,
  smax,
  smin,
  uclamp,
  uconvert,
  ule,
  ult,
  umax,
  umin,
  xor,
} from "../language/operators.js";
import { narrower, type Rule, rule, shrinks } from "../language/rule.js";
import type { Term } from "../language/terms.js";
import { c, d, x, y, z } from "./variables.js";

function decided(test: Term): Rule[] {
  return [rule("known-true", test, true, test), rule("known-false", test, false, lnot(test))];
}

/** Ranges cover all lanes at once, while these hold each lane against its own constants. */
function beyondClamp(less: Maker, clamp: Maker): Rule[] {
  const [atMostC, atLeastC] = [clamp(x, y, c), clamp(x, c, y)];
  return [
    rule("compare-clamp", less(atMostC, d), true, less(c, d)),
    rule("compare-clamp", less(atLeastC, d), false, lnot(less(c, d))),
    rule("compare-clamp", less(d, atLeastC), true, less(d, c)),
    rule("compare-clamp", less(d, atMostC), false, lnot(less(d, c))),
  ];
}

export function integerComparisons(): Rule[] {
  return [
    ...[ieq, ule, sle].map((test): Rule => rule("compare-self", test(x, x), true)),
    ...[ine, ult, slt].map((test): Rule => rule("compare-self", test(x, x), false)),
    ...[ieq, ine, ult, ule, slt, sle].flatMap((test): Rule[] => decided(test(x, y))),
    ...[ult, ule].flatMap((less): Rule[] => beyondClamp(less, uclamp)),
    ...[slt, sle].flatMap((less): Rule[] => beyondClamp(less, sclamp)),
    ...[ieq, ine].flatMap((test): Rule[] => [
      rule("equal-difference", test(isub(x, y), 0), test(x, y), shrinks),
      rule("equal-difference", test(xor(x, y), 0), test(x, y), shrinks),
      rule("equal-cancel", test(iadd(x, y), x), test(y, 0)),
      rule("equal-cancel", test(iadd(x, y), iadd(x, z)), test(y, z)),
      rule("equal-solve", test(iadd(x, c), d), test(x, isub(d, c)), shrinks),
      rule("equal-solve", test(isub(x, c), d), test(x, iadd(d, c)), shrinks),
      rule("equal-solve", test(isub(c, x), d), test(x, isub(c, d)), shrinks),
      rule("equal-solve", test(xor(x, c), d), test(x, xor(c, d)), shrinks),
      rule("equal-solve", test(ineg(x), c), test(x, ineg(c)), shrinks),
      rule("equal-solve", test(not(x), c), test(x, not(c)), shrinks),
    ]),
    ...[ieq, ine, ult, ule].map(
      (test): Rule => rule("compare-widened", test(uconvert(x), uconvert(y)), test(x, y), narrower(x, uconvert(x))),
    ),
    rule("compare-merge", either(ult(x, y), ieq(x, y)), ule(x, y)),
    rule("compare-merge", either(slt(x, y), ieq(x, y)), sle(x, y)),
    rule("compare-merge", both(ule(x, y), ine(x, y)), ult(x, y)),
    rule("compare-merge", both(sle(x, y), ine(x, y)), slt(x, y)),
    rule("compare-merge", both(ult(x, c), ult(x, d)), ult(x, umin(c, d))),
    rule("compare-merge", both(slt(x, c), slt(x, d)), slt(x, smin(c, d))),
    rule("compare-zeros", both(ieq(x, 0), ieq(y, 0)), ieq(or(x, y), 0), shrinks),
    rule("compare-zeros", either(ine(x, 0), ine(y, 0)), ine(or(x, y), 0), shrinks),
    // Read as unsigned, a negative index is above every length.
    rule("compare-range", both(sge(x, 0), slt(x, y)), ult(x, y), sge(y, 0)),
    rule("compare-range", either(slt(x, 0), sge(x, y)), ule(y, x), sge(y, 0)),
  ];
}

export function integerExtremes(): Rule[] {
  return [
    ...[[umin, umax, uclamp, ule] as const, [smin, smax, sclamp, sle] as const].flatMap(
      ([min, max, clamp, atMost]): Rule[] => [
        rule("extreme-self", min(x, x), x),
        rule("extreme-self", max(x, x), x),
        rule("extreme-known", min(x, y), x, atMost(x, y)),
        rule("extreme-known", max(x, y), y, atMost(x, y)),
        rule("extreme-constants", min(min(x, c), d), min(x, min(c, d))),
        rule("extreme-constants", max(max(x, c), d), max(x, max(c, d))),
        rule("extreme-clamp", min(max(x, y), z), clamp(x, y, z), atMost(y, z), shrinks),
        rule("extreme-clamp", max(min(x, z), y), clamp(x, y, z), atMost(y, z), shrinks),
        rule("clamp-known", clamp(x, y, z), min(x, z), atMost(y, x)),
        rule("clamp-known", clamp(x, y, z), max(x, y), atMost(x, z)),
      ],
    ),
    rule("sabs-sabs", sabs(sabs(x)), sabs(x)),
    rule("sabs-ineg", sabs(ineg(x)), sabs(x)),
    rule("sabs-known", sabs(x), x, sge(x, 0)),
  ];
}

/** All twelve, for a pattern whose operands differ, so that the mirror of one is not another. */
export function floatTests(): Maker[] {
  return [feq, fne, flt, fle, fgt, fge, fueq, fune, fult, fule, fugt, fuge];
}

/** Nothing here asks for a flag: a test for NaN or infinity, `x != x` included, is only ever decided by facts. */
export function floatComparisons(): Rule[] {
  const tests = [feq, fne, flt, fle, fueq, fune, fult, fule];
  return [
    ...[fne, flt].map((test): Rule => rule("compare-self", test(x, x), false)),
    ...[fueq, fule].map((test): Rule => rule("compare-self", test(x, x), true)),
    ...[...tests.map((test): Term => test(x, y)), isNan(x), isInf(x)].flatMap(decided),
    ...tests.map((test): Rule => rule("compare-fneg", test(fneg(x), fneg(y)), test(y, x))),
    ...floatTests().map((test): Rule => rule("compare-fneg", test(fneg(x), c), test(fneg(c), x), shrinks)),
    rule("compare-merge", either(flt(x, y), feq(x, y)), fle(x, y)),
  ];
}
