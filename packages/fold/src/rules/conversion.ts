import { FloatClass } from "../language/float-classes.js";
import {
  and,
  ashr,
  bitcast,
  fconvert,
  floor,
  ftos,
  ftou,
  iadd,
  ieq,
  imul,
  ine,
  ineg,
  isub,
  lshr,
  not,
  or,
  resign,
  sconvert,
  sdiv,
  sge,
  sgt,
  shl,
  sle,
  slt,
  trunc,
  uconvert,
  uge,
  ugt,
  ule,
  ult,
  xor,
} from "../language/operators.js";
import { narrower, never, type Rule, rule, shrinks, unflushed } from "../language/rule.js";
import { width } from "../language/terms.js";
import { x, y } from "./variables.js";

export function conversions(): Rule[] {
  return [
    rule("bitcast-same", resign(x), x, shrinks),
    rule("bitcast-twice", bitcast(bitcast(x)), bitcast(x)),
    ...[uconvert, sconvert].flatMap((inner): Rule[] => [
      rule("resize-twice", inner(inner(x)), inner(x), narrower(x, inner(x))),
      ...[uconvert, sconvert].map(
        (outer): Rule => rule("resize-twice", outer(inner(x)), inner(x), narrower(outer(inner(x)), inner(x))),
      ),
    ]),
    rule("resize-twice", sconvert(uconvert(x)), uconvert(x), narrower(x, uconvert(x))),
    rule("resize-back", uconvert(uconvert(x)), x, ieq(lshr(x, width(uconvert(x))), 0)),

    rule("fconvert-twice", fconvert(fconvert(x)), fconvert(x), narrower(x, fconvert(x)), unflushed),
    rule("convert-rounded", ftos(trunc(x)), ftos(x)),
    rule("convert-rounded", ftou(trunc(x)), ftou(x)),
    rule("convert-rounded", ftos(floor(x)), ftos(x), never(x, FloatClass.Negative)),
    // Below zero the floor is out of range, which is undefined.
    rule("convert-rounded", ftou(floor(x)), ftou(x)),
  ];
}

/** These instructions read and give either signedness without a bitcast, in translators too. */
export function signedness(): Rule[] {
  const commutative = [iadd, imul, and, or, xor];
  const tests = [ieq, ine, ult, ule, ugt, uge, slt, sle, sgt, sge];
  return [
    ...[...commutative, isub, sdiv, ...tests].map((op): Rule => rule("resign-operand", op(resign(x), y), op(x, y))),
    ...[isub, sdiv, shl, lshr, ashr].map((op): Rule => rule("resign-operand", op(x, resign(y)), op(x, y))),
    ...[ineg, not].map((op): Rule => rule("resign-operand", op(resign(x)), op(x))),
    ...[...commutative, isub].map((op): Rule => rule("resign-result", resign(op(x, y)), op(x, y), shrinks)),
    ...[not, sconvert].map((op): Rule => rule("resign-result", resign(op(x)), op(x), shrinks)),
    rule("resign-result", resign(shl(resign(x), y)), shl(x, y), shrinks),
    rule("resign-result", resign(ineg(x)), isub(0, x), shrinks),
  ];
}
