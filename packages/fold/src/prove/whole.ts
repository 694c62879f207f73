// What each operator does to whole values. A value is a list of lanes: one, a vector's, or a square matrix's by column.
import { Op } from "@spirvana/ir";
import type { Maker } from "../language/maker.js";
import * as o from "../language/operators.js";
import type { Operator, Sort } from "../language/terms.js";
import { BOOL, type Formula } from "./formula.js";
import { type Lane, type Semantics, smulHigh, umulHigh } from "./semantics.js";

export type Whole = readonly Lane[];

/** A scalar serves every lane. */
export const laneAt = (whole: Whole, index: number): Lane => whole[whole.length === 1 ? 0 : index] as Lane;

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

/** Applies an operator, where vectors have `size` lanes. Products are summed in order, as the evaluator sums them. */
export function applyWhole(
  f: Formula,
  semantics: Semantics,
  operator: Operator,
  sort: Sort,
  args: readonly Whole[],
  size: number,
): Whole {
  const [a, b] = args as [Whole, Whole];
  const each = (op: Operator, ...operands: Whole[]): Whole =>
    times(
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
  const column = (m: Whole, i: number): Whole => m.slice(i * size, (i + 1) * size);
  const row = (m: Whole, i: number): Whole => times(size, (j: number): Lane => laneAt(m, j * size + i));
  const transform = (m: Whole, v: Whole): Whole => times(size, (i: number): Lane => dot(row(m, i), v));
  const number = (value: number): Whole => [{ value: f.number(sort, value), poison: f.false, signless: f.false }];
  const bit = (condition: Whole): Whole => each(o.select.operator, condition, number(1), number(0));

  switch (operator.op) {
    case Op.CompositeConstruct:
      return operator === o.pair.operator ? [...a, ...b] : times(size, (): Lane => laneAt(a, 0));
    case Op.CompositeExtract:
      return [laneAt(a, operator.literals[0] as number)];
    case Op.IAddCarry: {
      const sum = each(o.iadd.operator, a, b);
      return [...sum, ...bit(each(o.ult.operator, sum, a))];
    }
    case Op.ISubBorrow:
      return [...each(o.isub.operator, a, b), ...bit(each(o.ult.operator, a, b))];
    case Op.UMulExtended:
      return [...each(o.imul.operator, a, b), ...each(umulHigh.operator, a, b)];
    case Op.SMulExtended:
      return [...each(o.imul.operator, a, b), ...each(smulHigh.operator, a, b)];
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
    case Op.Transpose:
      return times(size, (i: number): Whole => row(a, i)).flat();
    case Op.MatrixTimesVector:
      return transform(a, b);
    case Op.VectorTimesMatrix:
      return times(size, (i: number): Lane => dot(column(b, i), a));
    case Op.MatrixTimesMatrix:
      return times(size, (i: number): Whole => transform(a, column(b, i))).flat();
    default:
      return each(operator, ...args);
  }
}
