import { fadd, fmul, iadd, imul, isub, lnot } from "../language/operators.js";
import { type Rule, rule, unflushed } from "../language/rule.js";
import { p, x } from "../language/terms.js";

export function allRules(): Rule[] {
  return [
    rule("iadd-zero", iadd(x, 0), x),
    rule("isub-zero", isub(x, 0), x),
    rule("imul-one", imul(x, 1), x),
    rule("imul-zero", imul(x, 0), 0),
    rule("lnot-lnot", lnot(lnot(p)), p),
    rule("fmul-one", fmul(x, 1), x, unflushed),
    rule("fadd-negative-zero", fadd(x, -0), x, unflushed),
  ];
}

/** The names of the built-in rules, in the order of their tables. */
export function ruleNames(): string[] {
  return [...new Set(allRules().map(({ name }: Rule): string => name))];
}
