import {
  and,
  ctz,
  iadd,
  ieq,
  imul,
  ine,
  ineg,
  isub,
  lshr,
  not,
  sdiv,
  sge,
  sgt,
  shl,
  slt,
  smod,
  srem,
  udiv,
  ule,
  ult,
  umod,
} from "../language/operators.js";
import { allOf, type Condition, type Rule, rule, shrinks } from "../language/rule.js";
import { MIN, type Term } from "../language/terms.js";
import { gatherings } from "./gather.js";
import { c, d, e, x, y, z } from "./variables.js";

const isPowerOfTwo = (term: Term): Condition => allOf(ieq(and(term, isub(term, 1)), 0), ine(term, 0));

export function sums(): Rule[] {
  return [
    rule("iadd-zero", iadd(x, 0), x),
    rule("isub-zero", isub(x, 0), x),
    rule("isub-self", isub(x, x), 0),
    rule("isub-from-zero", isub(0, x), ineg(x)),
    rule("ineg-ineg", ineg(ineg(x)), x),
    rule("ineg-isub", ineg(isub(x, y)), isub(y, x), shrinks),
    rule("iadd-ineg", iadd(x, ineg(y)), isub(x, y)),
    rule("isub-ineg", isub(x, ineg(y)), iadd(x, y)),
    rule("iadd-not", iadd(not(x), c), isub(isub(c, 1), x), shrinks),

    rule("sum-cancel", isub(iadd(x, y), y), x),
    rule("sum-cancel", iadd(isub(x, y), y), x),
    rule("sum-cancel", isub(x, isub(x, y)), y),
    rule("sum-cancel", isub(x, iadd(x, y)), ineg(y)),
    rule("sum-cancel", isub(isub(x, y), x), ineg(y)),
    rule("sum-cancel", isub(iadd(x, y), iadd(x, z)), isub(y, z)),
    rule("sum-cancel", iadd(isub(x, y), isub(y, z)), isub(x, z)),

    rule("sum-constants", iadd(iadd(x, c), d), iadd(x, iadd(c, d))),
    rule("sum-constants", iadd(isub(x, c), d), iadd(x, isub(d, c))),
    rule("sum-constants", iadd(isub(c, x), d), isub(iadd(c, d), x)),
    rule("sum-constants", isub(iadd(x, c), d), iadd(x, isub(c, d))),
    rule("sum-constants", isub(isub(x, c), d), isub(x, iadd(c, d))),
    rule("sum-constants", isub(isub(c, x), d), isub(isub(c, d), x)),
    rule("sum-constants", isub(d, iadd(x, c)), isub(isub(d, c), x)),
    rule("sum-constants", isub(d, isub(x, c)), isub(iadd(c, d), x)),
    rule("sum-constants", isub(d, isub(c, x)), iadd(x, isub(d, c))),
    rule("sum-constants", ineg(iadd(x, c)), isub(ineg(c), x), shrinks),
    rule("sum-constants", isub(ineg(x), c), isub(ineg(c), x), shrinks),
    ...gatherings(iadd, isub).map(({ pattern, result }): Rule => rule("sum-gather", pattern, result, shrinks)),
  ];
}

export function products(): Rule[] {
  return [
    rule("imul-zero", imul(x, 0), 0),
    rule("imul-one", imul(x, 1), x),
    rule("imul-minus-one", imul(x, -1), ineg(x)),
    rule("imul-ineg", imul(ineg(x), ineg(y)), imul(x, y)),
    rule("imul-ineg", imul(ineg(x), c), imul(x, ineg(c))),
    rule("imul-ineg", ineg(imul(x, c)), imul(x, ineg(c)), shrinks),
    rule("imul-constants", imul(imul(x, c), d), imul(x, imul(c, d))),
    rule("imul-constants", imul(shl(x, c), d), imul(x, shl(d, c)), shrinks),
    rule("imul-constants", shl(imul(x, c), d), imul(x, shl(c, d)), shrinks),
    rule("imul-constants", imul(imul(x, c), imul(y, d)), imul(imul(x, y), imul(c, d)), shrinks),
    rule("imul-factor", iadd(imul(x, c), x), imul(x, iadd(c, 1)), shrinks),
    rule("imul-factor", isub(imul(x, c), x), imul(x, isub(c, 1)), shrinks),
    rule("imul-factor", iadd(imul(x, y), imul(x, z)), imul(x, iadd(y, z)), shrinks),
    rule("imul-factor", isub(imul(x, y), imul(x, z)), imul(x, isub(y, z)), shrinks),
    rule("imul-distribute", iadd(imul(iadd(x, c), d), e), iadd(imul(x, d), iadd(imul(c, d), e)), shrinks),
  ];
}

export function quotients(): Rule[] {
  return [
    // Dividing by zero is undefined behaviour, so these need not ask about it.
    ...[udiv, sdiv].flatMap((divide): Rule[] => [
      rule("div-one", divide(x, 1), x),
      rule("div-of-zero", divide(0, x), 0),
      rule("div-self", divide(x, x), 1),
    ]),
    ...[umod, srem, smod].flatMap((remainder): Rule[] => [
      rule("mod-one", remainder(x, 1), 0),
      rule("mod-of-zero", remainder(0, x), 0),
      rule("mod-self", remainder(x, x), 0),
    ]),
    rule("umod-twice", umod(umod(x, y), y), umod(x, y)),
    rule("sdiv-minus-one", sdiv(x, -1), ineg(x)),
    rule("div-small", udiv(x, y), 0, ult(x, y)),
    rule("div-small", sdiv(x, y), 0, sge(x, 0), slt(x, y)),
    rule("mod-small", umod(x, y), x, ult(x, y)),
    rule("mod-small", srem(x, y), x, sge(x, 0), slt(x, y)),
    rule("mod-small", smod(x, y), x, sge(x, 0), slt(x, y)),
    rule("udiv-pow2", udiv(x, c), lshr(x, ctz(c)), isPowerOfTwo(c)),
    rule("mod-pow2", umod(x, c), and(x, isub(c, 1)), isPowerOfTwo(c)),
    rule("mod-pow2", smod(x, c), and(x, isub(c, 1)), isPowerOfTwo(c), sgt(c, 0)),
    rule("udiv-constants", udiv(udiv(x, c), d), udiv(x, imul(c, d)), ule(c, udiv(-1, d)), shrinks),
    rule("udiv-imul", udiv(imul(x, c), c), x, ule(x, udiv(-1, c))),
    // The most negative value is its own negation, and dividing it by -1 is undefined.
    rule("sdiv-ineg", ineg(sdiv(x, c)), sdiv(x, ineg(c)), ine(c, 1), ine(c, MIN), shrinks),
    // There is no signed twin: Vulkan lets a remainder of negative operands be poison.
    rule("umod-spelled-out", isub(x, imul(udiv(x, y), y)), umod(x, y), shrinks),
  ];
}
