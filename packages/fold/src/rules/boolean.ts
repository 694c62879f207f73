import { both, differ, either, lnot, same } from "../language/operators.js";
import { opposites } from "../language/relations.js";
import { type Rule, rule, shrinks } from "../language/rule.js";
import { p, q, x, y } from "./variables.js";

export function logic(): Rule[] {
  return [
    rule("lnot-lnot", lnot(lnot(p)), p),
    rule("both-true", both(p, true), p),
    rule("both-false", both(p, false), false),
    rule("both-self", both(p, p), p),
    rule("both-complement", both(p, lnot(p)), false),
    rule("either-true", either(p, true), true),
    rule("either-false", either(p, false), p),
    rule("either-self", either(p, p), p),
    rule("either-complement", either(p, lnot(p)), true),
    rule("same-constant", same(p, true), p),
    rule("same-constant", same(p, false), lnot(p)),
    rule("same-self", same(p, p), true),
    rule("same-lnot", same(lnot(p), q), differ(p, q)),
    rule("differ-constant", differ(p, false), p),
    rule("differ-constant", differ(p, true), lnot(p)),
    rule("differ-self", differ(p, p), false),
    rule("differ-lnot", differ(lnot(p), q), same(p, q)),
    ...[[both, either] as const, [either, both] as const].flatMap(([op, dual]): Rule[] => [
      rule("logic-absorb", op(p, dual(p, q)), p),
      rule("logic-absorb", op(p, op(p, q)), op(p, q)),
      rule("logic-absorb", op(p, dual(lnot(p), q)), op(p, q)),
      rule("logic-de-morgan", op(lnot(p), lnot(q)), lnot(dual(p, q)), shrinks),
      rule("logic-de-morgan", lnot(op(lnot(p), q)), dual(p, lnot(q)), shrinks),
      rule("logic-factor", op(dual(p, x), dual(p, y)), dual(p, op(x, y)), shrinks),
    ]),
    ...opposites().map(([test, opposite]): Rule => rule("lnot-compare", lnot(test(x, y)), opposite(x, y), shrinks)),
  ];
}
