import { FloatClass } from "../language/float-classes.js";
import {
  ceil,
  either,
  exp2,
  fabs,
  fadd,
  fclamp,
  fdiv,
  feq,
  floor,
  flt,
  fma,
  fmax,
  fmin,
  fmod,
  fmul,
  fneg,
  fsub,
  mix,
  nclamp,
  nmax,
  nmin,
  pow,
  roundEven,
  select,
  trunc,
} from "../language/operators.js";
import {
  anyOf,
  approximate,
  type Condition,
  dropNaN,
  never,
  notNaN,
  nsz,
  type Rule,
  rule,
  shrinks,
  unflushed,
} from "../language/rule.js";
import type { Term } from "../language/terms.js";
import { c, d, e, x, y } from "./variables.js";

const { All, NegZero, Zero, Negative, Signed, Subnormal, NotFinite, PosLarge } = FloatClass;

export const isZero = (term: Term): Condition => never(term, All & ~Zero);
export const isNormal = (term: Term): Condition => never(term, Zero | Subnormal | NotFinite);
/** A term is in none of the classes that would give a NaN, unless NaNs may be ignored. */
const avoids = (term: Term, classes: number): Condition => anyOf(notNaN, never(term, classes));
export const asNumber = (term: Term): Condition => avoids(term, FloatClass.NaN);
/** Zero times this term is zero. */
export const vanishes = (term: Term): Condition => anyOf(dropNaN, never(term, NotFinite));

export function floatArithmetic(): Rule[] {
  const reciprocal = fdiv(1, c);
  return [
    rule("fadd-zero", fadd(x, -0), x, unflushed),
    // -0 + 0 is +0.
    rule("fadd-zero", fadd(x, 0), x, unflushed, anyOf(nsz, never(x, NegZero))),
    rule("fsub-zero", fsub(x, 0), x, unflushed),
    rule("fsub-zero", fsub(x, -0), x, unflushed, nsz),
    rule("fsub-from-zero", fsub(-0, x), fneg(x)),
    rule("fsub-from-zero", fsub(0, x), fneg(x), nsz),
    rule("fsub-self", fsub(x, x), 0, avoids(x, NotFinite)),
    rule("fmul-one", fmul(x, 1), x, unflushed),
    rule("fmul-minus-one", fmul(x, -1), fneg(x)),
    rule("fmul-zero", fmul(x, c), c, isZero(c), vanishes(x), anyOf(nsz, never(x, Signed))),
    rule("fdiv-one", fdiv(x, 1), x, unflushed),
    rule("fdiv-minus-one", fdiv(x, -1), fneg(x)),
    rule("fdiv-of-zero", fdiv(0, x), 0, avoids(x, Zero | Subnormal | FloatClass.NaN), nsz),
    rule("fdiv-self", fdiv(x, x), 1, avoids(x, Zero | Subnormal | NotFinite), approximate),
    // A fused product is 1 only if the reciprocal is exact, which makes `c` a power of two.
    rule(
      "fdiv-pow2",
      fdiv(x, c),
      fmul(x, reciprocal),
      isNormal(c),
      isNormal(reciprocal),
      feq(fma(c, reciprocal, -1), 0),
    ),
    rule("fmod-of-zero", fmod(0, x), 0, avoids(x, Zero | Subnormal | NotFinite), nsz),

    rule("fneg-fneg", fneg(fneg(x)), x, unflushed),
    rule("fadd-fneg", fadd(x, fneg(y)), fsub(x, y)),
    rule("fsub-fneg", fsub(x, fneg(y)), fadd(x, y)),
    rule("fsub-fneg", fsub(fneg(x), c), fsub(fneg(c), x), shrinks),
    rule("fneg-sum", fneg(fsub(x, y)), fsub(y, x), nsz, shrinks),
    rule("fneg-sum", fneg(fadd(x, c)), fsub(fneg(c), x), nsz, shrinks),
    ...[fmul, fdiv].flatMap((op): Rule[] => [
      rule("fneg-product", op(fneg(x), fneg(y)), op(x, y)),
      rule("fneg-product", op(fneg(x), c), op(x, fneg(c)), shrinks),
      rule("fneg-product", fneg(op(x, c)), op(x, fneg(c)), shrinks),
      rule("fneg-product", fneg(op(fneg(x), y)), op(x, y), shrinks),
    ]),
    rule("fneg-product", fdiv(c, fneg(x)), fdiv(fneg(c), x), shrinks),
    rule("fneg-product", fneg(fdiv(c, x)), fdiv(fneg(c), x), shrinks),
  ];
}

export function floatFunctions(): Rule[] {
  const roundings = [floor, ceil, trunc, roundEven];
  return [
    rule("fabs-fabs", fabs(fabs(x)), fabs(x), nsz),
    rule("fabs-fneg", fabs(fneg(x)), fabs(x)),
    rule("fabs-known", fabs(x), x, never(x, Negative), unflushed, anyOf(nsz, never(x, NegZero))),
    rule("fabs-square", fmul(fabs(x), fabs(x)), fmul(x, x)),
    ...roundings.map((round): Rule => rule("round-twice", round(round(x)), round(x), nsz)),

    ...[[fmin, fmax, fclamp] as const, [nmin, nmax, nclamp] as const].flatMap(([min, max, clamp]): Rule[] => [
      rule("fextreme-self", min(x, x), x, unflushed),
      rule("fextreme-self", max(x, x), x, unflushed),
      rule("fextreme-constants", min(min(x, c), d), min(x, min(c, d)), asNumber(c), asNumber(d)),
      rule("fextreme-constants", max(max(x, c), d), max(x, max(c, d)), asNumber(c), asNumber(d)),
      rule("fextreme-known", max(x, 0), x, never(x, Negative), asNumber(x), nsz, unflushed),
      rule("fextreme-known", min(x, 1), x, never(x, PosLarge | FloatClass.PosInf), asNumber(x), unflushed),
      rule("fextreme-clamp", min(max(x, c), d), clamp(x, c, d), flt(c, d), shrinks),
      rule("fextreme-clamp", max(min(x, d), c), clamp(x, c, d), flt(c, d), asNumber(x), shrinks),
      rule("fclamp-within", clamp(max(x, e), c, d), clamp(x, c, d), flt(e, c), flt(c, d)),
      rule("fclamp-within", clamp(min(x, e), c, d), clamp(x, c, d), flt(d, e), flt(c, d), asNumber(x)),
      rule("fclamp-within", max(clamp(x, c, d), e), clamp(x, e, d), flt(c, e), flt(e, d)),
      rule("fclamp-within", min(clamp(x, c, d), e), clamp(x, c, e), flt(c, e), flt(e, d)),
      rule("fclamp-twice", clamp(clamp(x, c, d), c, d), clamp(x, c, d), flt(c, d), nsz),
      rule(
        "fclamp-known",
        clamp(x, 0, 1),
        x,
        never(x, Negative | PosLarge | FloatClass.PosInf),
        asNumber(x),
        nsz,
        unflushed,
      ),
    ]),

    rule("mix-end", mix(x, y, 0), x, vanishes(y), nsz, unflushed),
    rule("mix-end", mix(x, y, 1), y, vanishes(x), nsz, unflushed),
    rule("mix-end", mix(x, y, c), select(feq(c, 1), y, x), either(feq(c, 0), feq(c, 1)), dropNaN, nsz, unflushed),
    rule("mix-from-zero", mix(0, x, y), fmul(x, y), dropNaN, nsz),
    rule("fma-one", fma(x, 1, y), fadd(x, y)),
    rule("fma-one", fma(1, x, y), fadd(x, y)),
    rule("fma-zero", fma(x, 0, y), y, vanishes(x), nsz, unflushed),
    rule("fma-zero", fma(0, x, y), y, vanishes(x), nsz, unflushed),
    rule("fma-zero", fma(x, y, 0), fmul(x, y), nsz),
    rule("pow-one", pow(x, 1), x, approximate, unflushed),
    rule("pow-two", pow(x, 2), fmul(x, x), approximate),
    rule("pow-of-two", pow(2, x), exp2(x), approximate),
  ];
}
