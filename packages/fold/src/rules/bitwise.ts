import {
  and,
  ashr,
  iadd,
  ieq,
  ineg,
  insertBits,
  isub,
  lshr,
  not,
  or,
  reverse,
  sbits,
  sge,
  shl,
  ubits,
  uge,
  ult,
  umin,
  xor,
} from "../language/operators.js";
import { type Rule, rule, shrinks } from "../language/rule.js";
import { type Term, width } from "../language/terms.js";
import { c, d, x, y, z } from "./variables.js";

const disjoint = (a: Term, b: Term): Term => ieq(and(a, b), 0);

export function masks(): Rule[] {
  const upToTop = reverse(or(reverse(c), ineg(reverse(c))));
  return [
    rule("and-zero", and(x, 0), 0),
    rule("and-ones", and(x, -1), x),
    rule("and-self", and(x, x), x),
    rule("and-complement", and(x, not(x)), 0),
    rule("or-zero", or(x, 0), x),
    rule("or-ones", or(x, -1), -1),
    rule("or-self", or(x, x), x),
    rule("or-complement", or(x, not(x)), -1),
    rule("xor-zero", xor(x, 0), x),
    rule("xor-ones", xor(x, -1), not(x)),
    rule("xor-self", xor(x, x), 0),
    rule("xor-complement", xor(x, not(x)), -1),
    rule("xor-cancel", xor(xor(x, y), y), x),
    rule("xor-not", xor(not(x), not(y)), xor(x, y)),
    rule("xor-not", xor(not(x), c), xor(x, not(c)), shrinks),
    rule("xor-not", not(xor(x, c)), xor(x, not(c)), shrinks),
    rule("not-not", not(not(x)), x),
    rule("not-sum", not(iadd(x, c)), isub(not(c), x), shrinks),
    rule("not-sum", not(ineg(x)), isub(x, 1), shrinks),
    rule("reverse-reverse", reverse(reverse(x)), x),

    ...[and, or, xor].map((op): Rule => rule("bits-constants", op(op(x, c), d), op(x, op(c, d)))),
    ...[and, or, xor].map((op): Rule => rule("bits-gather", op(op(x, c), op(y, d)), op(op(x, y), op(c, d)), shrinks)),
    rule("bits-absorb", and(x, or(x, y)), x),
    rule("bits-absorb", or(x, and(x, y)), x),
    rule("bits-absorb", and(x, and(x, y)), and(x, y)),
    rule("bits-absorb", or(x, or(x, y)), or(x, y)),
    rule("bits-de-morgan", and(not(x), not(y)), not(or(x, y)), shrinks),
    rule("bits-de-morgan", or(not(x), not(y)), not(and(x, y)), shrinks),
    rule("bits-factor", or(and(x, y), and(x, z)), and(x, or(y, z)), shrinks),
    rule("bits-factor", xor(and(x, y), and(x, z)), and(x, xor(y, z)), shrinks),
    rule("bits-factor", and(or(x, y), or(x, z)), or(x, and(y, z)), shrinks),

    rule("and-known", and(x, c), x, disjoint(x, not(c))),
    rule("and-known", and(x, c), 0, disjoint(x, c)),
    rule("and-known", and(or(x, d), c), c, disjoint(c, not(d))),
    rule("or-known", or(x, c), c, disjoint(x, not(c))),
    // A constant is judged lane by lane, and any other value by what all its lanes share.
    ...[d, y].flatMap((other: Term): Rule[] => [
      ...[or, xor].map((op): Rule => rule("and-unread", and(op(x, other), c), and(x, c), disjoint(other, c))),
      // Carries only go up, so a mask sees none from an addend that is clear up to the mask's highest bit.
      ...[iadd, isub].map((op): Rule => rule("and-unread", and(op(x, other), c), and(x, c), disjoint(other, upToTop))),
    ]),
    rule("and-unread", and(iadd(iadd(x, d), y), c), and(iadd(x, y), c), disjoint(d, upToTop), shrinks),
  ];
}

export function shifts(): Rule[] {
  const total = iadd(c, d);
  const bothInRange = [ult(c, width(x)), ult(d, width(x))];
  return [
    ...[shl, lshr, ashr].flatMap((shift): Rule[] => [
      rule("shift-by-zero", shift(x, 0), x),
      rule("shift-of-zero", shift(0, x), 0),
    ]),
    ...[shl, lshr].flatMap((shift): Rule[] => [
      rule("shift-twice", shift(shift(x, c), d), shift(x, total), ult(total, width(x))),
      rule("shift-out", shift(shift(x, c), d), 0, ...bothInRange, uge(total, width(x))),
      rule("shift-out", shift(x, c), 0, ult(c, width(x)), ieq(shift(x, c), 0)),
      rule("shift-unread", shift(or(x, y), c), shift(x, c), ieq(shift(y, c), 0)),
      rule("shift-unread", shift(and(x, d), c), shift(x, c), ieq(shift(not(d), c), 0)),
    ]),
    rule("shift-twice", ashr(ashr(x, c), d), ashr(x, umin(total, isub(width(x), 1))), ...bothInRange),
    rule("shift-back", lshr(shl(x, c), c), and(x, lshr(-1, c))),
    rule("shift-back", shl(lshr(x, c), c), and(x, shl(-1, c))),
    rule("shift-back", shl(ashr(x, c), c), and(x, shl(-1, c))),
    rule("ashr-natural", ashr(x, y), lshr(x, y), sge(x, 0)),

    ...[ubits, sbits].flatMap((extract): Rule[] => [
      rule("field-empty", extract(x, y, 0), 0),
      rule("field-whole", extract(x, 0, c), x, ieq(c, width(x))),
    ]),
    rule("field-empty", insertBits(x, y, z, 0), x),
    rule("field-whole", insertBits(x, y, 0, c), y, ieq(c, width(x))),
  ];
}
