// Constants are evaluated, and an operation whose high member is unread becomes the plain one, outside the tables.
import {
  addCarry,
  ashr,
  iadd,
  isub,
  not,
  pair,
  smulExtended,
  subBorrow,
  ule,
  umulExtended,
} from "../language/operators.js";
import { type Rule, rule } from "../language/rule.js";
import { width } from "../language/terms.js";
import { x, y } from "./variables.js";

export function carries(): Rule[] {
  return [
    rule("carry-zero", addCarry(x, 0), pair(x, 0)),
    rule("carry-known", addCarry(x, y), pair(iadd(x, y), 0), ule(x, not(y))),
    rule("borrow-zero", subBorrow(x, 0), pair(x, 0)),
    rule("borrow-self", subBorrow(x, x), pair(0, 0)),
    rule("borrow-known", subBorrow(x, y), pair(isub(x, y), 0), ule(y, x)),
    rule("extended-zero", umulExtended(x, 0), pair(0, 0)),
    rule("extended-zero", smulExtended(x, 0), pair(0, 0)),
    rule("extended-one", umulExtended(x, 1), pair(x, 0)),
    rule("extended-one", smulExtended(x, 1), pair(x, ashr(x, isub(width(x), 1)))),
  ];
}
