import {
  and,
  ashr,
  both,
  either,
  fadd,
  fge,
  fgt,
  fle,
  flt,
  fmax,
  fmul,
  fneg,
  fsub,
  iadd,
  ieq,
  imul,
  ine,
  ineg,
  isub,
  lnot,
  lshr,
  or,
  sabs,
  sconvert,
  select,
  sge,
  sgt,
  shl,
  sle,
  slt,
  smax,
  smin,
  step,
  stof,
  uconvert,
  uge,
  ugt,
  ule,
  ult,
  umax,
  umin,
  utof,
  xor,
} from "../language/operators.js";
import { opposites } from "../language/relations.js";
import { defined, library, type Rule, rule, shrinks, usualMode } from "../language/rule.js";
import { undef } from "../language/terms.js";
import { floatTests } from "./comparison.js";
import { asNumber, isNormal } from "./float.js";
import { c, d, e, p, q, x, y, z } from "./variables.js";

export function selections(): Rule[] {
  return [
    rule("select-same", select(p, x, x), x),
    rule("select-known", select(p, x, y), x, p),
    rule("select-known", select(p, x, y), y, lnot(p)),
    rule("select-lnot", select(lnot(p), x, y), select(p, y, x)),
    // An undefined value is some value, which poison is not.
    rule("select-undef", select(p, x, undef), x, defined(x)),
    rule("select-undef", select(p, undef, x), x, defined(x)),
    rule("select-nested", select(p, select(p, x, y), z), select(p, x, z)),
    rule("select-nested", select(p, x, select(p, y, z)), select(p, x, z)),

    rule("select-boolean", select(p, true, false), p),
    rule("select-boolean", select(p, false, true), lnot(p)),
    rule("select-boolean", select(p, p, q), select(p, true, q)),
    rule("select-boolean", select(p, q, p), select(p, q, false)),
    // A select hides poison in the arm that it does not take, and logic does not.
    rule("select-logic", select(p, q, false), both(p, q), defined(q)),
    rule("select-logic", select(p, true, q), either(p, q), defined(q)),

    // The short-circuit forms are the ones that drivers make one instruction of.
    ...opposites().flatMap(([test, opposite]): Rule[] => [
      rule("select-short-circuit", select(test(x, y), false, q), select(opposite(x, y), q, false)),
      rule("select-short-circuit", select(test(x, y), q, true), select(opposite(x, y), true, q)),
    ]),

    // A bounds check for one element, followed by one for its index.
    rule("select-bounds", select(ule(y, x), ult(y, x), false), ult(y, x)),
    rule("select-bounds", select(uge(x, iadd(y, 1)), ult(y, x), false), ult(y, x)),
    rule("select-equal", select(ieq(x, y), x, y), y),
    rule("select-equal", select(ine(x, y), x, y), x),
    ...[
      [ult, umin, umax] as const,
      [ule, umin, umax] as const,
      [slt, smin, smax] as const,
      [sle, smin, smax] as const,
    ].flatMap(([less, min, max]): Rule[] => [
      rule("select-extreme", select(less(x, y), x, y), min(x, y), shrinks),
      rule("select-extreme", select(less(x, y), y, x), max(x, y), shrinks),
    ]),
    rule("select-sabs", select(slt(x, 0), ineg(x), x), sabs(x), shrinks),
    rule("select-sabs", select(sge(x, 0), x, ineg(x)), sabs(x), shrinks),
    // A select never flushes, so the bound must keep subnormals out of the result.
    ...[flt, fle].flatMap((less): Rule[] => [
      rule(
        "select-fextreme",
        select(less(x, c), c, x),
        fmax(x, c),
        isNormal(c),
        fgt(c, 0),
        library,
        asNumber(x),
        shrinks,
      ),
      rule(
        "select-fextreme",
        select(less(c, x), x, c),
        fmax(x, c),
        isNormal(c),
        fgt(c, 0),
        library,
        asNumber(x),
        shrinks,
      ),
    ]),
    // Devices build `Step` from either comparison, so it has no one answer for a NaN.
    rule("select-step", select(flt(x, y), 0, 1), step(y, x), library, asNumber(x), asNumber(y), shrinks),
    rule("select-step", select(fge(x, y), 1, 0), step(y, x), library, asNumber(x), asNumber(y), shrinks),
  ];
}

/** An operation on a choice of constants is a choice of constants. This is how a boolean kept in an integer returns. */
export function selectedConstants(): Rule[] {
  const choice = select(p, c, d);
  return [
    ...[ieq, ine, ult, ule, ugt, uge, slt, sle, sgt, sge].map(
      (test): Rule => rule("compare-select", test(choice, e), select(p, test(c, e), test(d, e))),
    ),
    ...floatTests().map(
      (test): Rule => rule("compare-select", test(choice, e), select(p, test(c, e), test(d, e)), usualMode),
    ),
    ...[iadd, isub, imul, and, or, xor, shl, lshr, ashr, umin, umax, smin, smax].map(
      (op): Rule => rule("operate-select", op(choice, e), select(p, op(c, e), op(d, e)), shrinks),
    ),
    ...[fadd, fsub, fmul].map(
      (op): Rule => rule("operate-select", op(choice, e), select(p, op(c, e), op(d, e)), usualMode, shrinks),
    ),
    ...[uconvert, sconvert].map((op): Rule => rule("convert-select", op(choice), select(p, op(c), op(d)), shrinks)),
    ...[utof, stof, fneg].map(
      (op): Rule => rule("convert-select", op(choice), select(p, op(c), op(d)), usualMode, shrinks),
    ),
  ];
}
