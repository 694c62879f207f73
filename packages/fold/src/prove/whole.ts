// What each operator does to whole values. A value is a list of lanes: one, a vector's, a matrix's by column,
// or the two members of a pair by turns.

import { Op } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Maker } from "../language/maker.js";
import * as o from "../language/operators.js";
import type { Extent } from "../language/shapes.js";
import type { Operator, Sort } from "../language/terms.js";
import { BOOL, type Formula } from "./formula.js";
import { type Lane, type Semantics, smulHigh, umulHigh } from "./semantics.js";

export type Whole = readonly Lane[];

/** A scalar serves every lane. */
export const laneAt = (whole: Whole, index: number): Lane => whole[index % whole.length] as Lane;

/** Applies an operator whose result has this extent. Products are summed in order, as the evaluator sums them. */
export function applyWhole(
  f: Formula,
  semantics: Semantics,
  operator: Operator,
  sort: Sort,
  args: readonly Whole[],
  { rows, columns }: Extent,
): Whole {
  const [a, b] = args as [Whole, Whole];
  const each = (op: Operator, ...operands: Whole[]): Whole =>
    tabulate(
      Math.max(...operands.map(({ length }) => length)),
      (i: number): Lane =>
        semantics.lane(
          op,
          op.sorts.endsWith("b") ? BOOL : sort,
          operands.map((whole: Whole): Lane => laneAt(whole, i)),
        ),
    );
  const reduce = (maker: Maker, whole: Whole): Lane =>
    whole.reduce((m, n) => semantics.lane(maker.operator, sort, [m, n]));
  const dot = (m: Whole, n: Whole): Lane => reduce(o.fadd, each(o.fmul.operator, m, n));
  const length = (m: Whole): Whole => each(o.sqrt.operator, [dot(m, m)]);
  const column = (m: Whole, height: number, i: number): Whole => m.slice(i * height, (i + 1) * height);
  const row = (m: Whole, height: number, i: number): Whole => m.filter((_, at: number): boolean => at % height === i);
  const transform = (v: Whole): Whole => tabulate(rows, (i: number): Lane => dot(row(a, rows, i), v));
  const pair = (m: Whole, n: Whole): Whole => tabulate(rows, (i: number) => [laneAt(m, i), laneAt(n, i)]).flat();
  const number = (value: number): Whole => [{ value: f.number(sort, value), poison: f.false, signless: f.false }];
  const bit = (condition: Whole): Whole => each(o.select.operator, condition, number(1), number(0));

  switch (operator.op) {
    case Op.CompositeConstruct:
      return operator === o.pair.operator ? pair(a, b) : tabulate(rows, (): Lane => laneAt(a, 0));
    case Op.CompositeExtract:
      return [laneAt(a, operator.literals[0] as number)];
    case Op.IAddCarry: {
      const sum = each(o.iadd.operator, a, b);
      return pair(sum, bit(each(o.ult.operator, sum, a)));
    }
    case Op.ISubBorrow:
      return pair(each(o.isub.operator, a, b), bit(each(o.ult.operator, a, b)));
    case Op.UMulExtended:
      return pair(each(o.imul.operator, a, b), each(umulHigh.operator, a, b));
    case Op.SMulExtended:
      return pair(each(o.imul.operator, a, b), each(smulHigh.operator, a, b));
    case Op.Any:
      return [reduce(o.either, a)];
    case Op.All:
      return [reduce(o.both, a)];
    case Op.VectorTimesScalar:
    case Op.MatrixTimesScalar:
      return each(o.fmul.operator, a, b);
    case Op.Dot:
      return [dot(a, b)];
    case Op.GlslLength:
      return length(a);
    case Op.GlslDistance:
      return length(each(o.fsub.operator, a, b));
    case Op.GlslNormalize:
      return each(o.fdiv.operator, a, length(a));
    case Op.GlslReflect: {
      const cosine = [dot(b, a)];
      return each(o.fsub.operator, a, each(o.fmul.operator, b, each(o.fadd.operator, cosine, cosine)));
    }
    case Op.Transpose:
      return tabulate(columns, (i: number): Whole => row(a, columns, i)).flat();
    case Op.MatrixTimesVector:
      return transform(b);
    case Op.VectorTimesMatrix:
      return tabulate(rows, (i: number): Lane => dot(column(b, a.length, i), a));
    case Op.MatrixTimesMatrix:
      return tabulate(columns, (i: number): Whole => transform(column(b, a.length / rows, i))).flat();
    default:
      return each(operator, ...args);
  }
}
