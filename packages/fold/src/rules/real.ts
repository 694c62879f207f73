// Identities of real numbers, which move rounding errors. Only `--float=fast` takes them.

import { FloatClass } from "../language/float-classes.js";
import { fadd, fdiv, fma, fmul, fneg, fsub, mix, scale } from "../language/operators.js";
import { fastMath, library, never, type Requirement, type Rule, rule, shrinks } from "../language/rule.js";
import type { Operand, Term } from "../language/terms.js";
import { isNormal } from "./float.js";
import { gatherings } from "./gather.js";
import { c, d, x, y, z } from "./variables.js";

function real(name: string, pattern: Term, result: Operand, ...requirements: Requirement[]): Rule {
  return rule(name, pattern, result, fastMath, ...requirements);
}

export function realAlgebra(): Rule[] {
  // A merged constant that overflowed or vanished would change results by more than a rounding.
  const sum = (pattern: Term, merged: Term, result: (k: Term) => Term): Rule =>
    real("real-sum-constants", pattern, result(merged), never(merged, FloatClass.NotFinite));
  const product = (pattern: Term, merged: Term, result: (k: Term) => Term): Rule =>
    real("real-product-constants", pattern, result(merged), isNormal(merged));
  const plus = (k: Term): Term => fadd(x, k);
  const minus = (k: Term): Term => fsub(k, x);
  const times = (k: Term): Term => fmul(x, k);
  const over = (k: Term): Term => fdiv(k, x);
  return [
    real("real-cancel", fsub(fadd(x, y), y), x),
    real("real-cancel", fadd(fsub(x, y), y), x),
    real("real-cancel", fsub(x, fsub(x, y)), y),
    real("real-cancel", fsub(x, fadd(x, y)), fneg(y)),
    real("real-cancel", fdiv(fmul(x, y), y), x),
    real("real-cancel", fmul(fdiv(x, y), y), x),
    sum(fadd(fadd(x, c), d), fadd(c, d), plus),
    sum(fadd(fsub(x, c), d), fsub(d, c), plus),
    sum(fadd(fsub(c, x), d), fadd(c, d), minus),
    sum(fsub(fadd(x, c), d), fsub(c, d), plus),
    sum(fsub(fsub(x, c), d), fneg(fadd(c, d)), plus),
    sum(fsub(fsub(c, x), d), fsub(c, d), minus),
    sum(fsub(d, fadd(x, c)), fsub(d, c), minus),
    sum(fsub(d, fsub(x, c)), fadd(c, d), minus),
    sum(fsub(d, fsub(c, x)), fsub(d, c), plus),
    product(fmul(fmul(x, c), d), fmul(c, d), times),
    product(fmul(fdiv(c, x), d), fmul(c, d), over),
    product(fdiv(fdiv(c, x), d), fdiv(c, d), over),
    product(fdiv(d, fmul(x, c)), fdiv(d, c), over),
    product(fdiv(d, fdiv(c, x)), fdiv(d, c), times),
    product(scale(scale(x, c), d), fmul(c, d), (k) => scale(x, k)),
    ...gatherings(fadd, fsub).map(
      ({ pattern, result, merged }): Rule =>
        real("real-sum-gather", pattern, result, never(merged, FloatClass.NotFinite), shrinks),
    ),
    ...gatherings(fmul, fdiv).map(
      ({ pattern, result, merged }): Rule => real("real-product-gather", pattern, result, isNormal(merged), shrinks),
    ),
    real("real-reciprocal", fdiv(x, c), fmul(x, fdiv(1, c)), isNormal(fdiv(1, c))),
    real("real-reciprocal", fmul(x, fdiv(1, y)), fdiv(x, y), shrinks),
    real("real-factor", fadd(fmul(x, y), fmul(x, z)), fmul(x, fadd(y, z)), shrinks),
    real("real-factor", fsub(fmul(x, y), fmul(x, z)), fmul(x, fsub(y, z)), shrinks),
    real("real-mix", mix(x, x, y), x),
    real("real-mix", fadd(x, fmul(fsub(y, x), z)), mix(x, y, z), library, shrinks),
    real("real-mix", fadd(fmul(x, fsub(1, z)), fmul(y, z)), mix(x, y, z), library, shrinks),
    real("real-fma", fadd(fmul(x, y), z), fma(x, y, z), library, shrinks),
  ];
}
