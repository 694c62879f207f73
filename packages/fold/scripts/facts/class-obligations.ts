// What the classes of floats must satisfy. There are few, so each function is run on all, and its table is proved.
import { Op, opName } from "@spirvana/ir";
import { compareFloats, possibleOrders, refineFloat } from "../../src/facts/float-compare.js";
import { floatTransfers, ofInteger, square, transferFloat } from "../../src/facts/float-transfer.js";
import { eachClass, FloatClass, withEitherSign } from "../../src/language/float-classes.js";
import * as o from "../../src/language/operators.js";
import { operatorOf } from "../../src/language/relations.js";
import type { Sort } from "../../src/language/terms.js";
import { BOOL, type Expr, type Formula } from "../../src/prove/formula.js";
import { FLOATS, INTEGERS, implies, type Obligation, opsFrom, resultOf } from "./obligation.js";

const CLASSES: readonly FloatClass[] = eachClass(FloatClass.All);

/** These do to one lane what another does. */
const MODELLED_AS: Readonly<Partial<Record<Op, Op>>> = { [Op.VectorTimesScalar]: Op.FMul, [Op.ClFabs]: Op.GlslFAbs };

/** That a statement about a class holds of the class that a value is in. */
const byClass = (f: Formula, value: Expr, statement: (single: FloatClass) => Expr): Expr =>
  f.and(...CLASSES.map((single): Expr => implies(f, f.among(value, single), statement(single))));

function obligation(name: string, goals: (f: Formula, a: Expr, b: Expr) => Expr[]): Obligation {
  return { name, sorts: FLOATS, goals: (f, sort) => goals(f, f.variable("a", sort), f.variable("b", sort)) };
}

/** That `transfer` describes what `op` gives. Of several classes `transferFloat` gives the union, so single ones do. */
export function classTransferObligation(op: Op, transfer: typeof transferFloat): Obligation {
  const modelled = MODELLED_AS[op] ?? op;
  return obligation(opName(op), (f, a, b) => {
    const { value, poison } = resultOf(f, modelled, a.sort, [a, b]);
    const gives = (m: FloatClass, n: FloatClass): Expr => f.or(poison, f.among(value, transfer(op, m, n)));
    const isUnary = operatorOf(modelled)?.sorts === "ff";
    return [byClass(f, a, (m) => (isUnary ? gives(m, FloatClass.PosZero) : byClass(f, b, (n) => gives(m, n))))];
  });
}

function test(op: Op): Obligation {
  return obligation(opName(op), (f, a, b) => {
    const outcome =
      op === Op.IsFinite ? f.not(f.or(f.call(o.isNan, a), f.call(o.isInf, a))) : resultOf(f, op, BOOL, [a, b]).value;
    const has = (truth: boolean): Expr => (truth ? outcome : f.not(outcome));
    const isDecidedRight = (m: FloatClass, n: FloatClass): Expr => {
      const decided = compareFloats(op, m, n);
      return decided === undefined ? f.true : has(decided);
    };
    const isRefinedRight = (n: FloatClass): Expr =>
      f.ite(
        outcome,
        ...([true, false].map((is) => f.among(a, refineFloat(op, is, FloatClass.All, n))) as [Expr, Expr]),
      );
    return [
      byClass(f, b, (n) =>
        f.and(
          isRefinedRight(n),
          byClass(f, a, (m) => isDecidedRight(m, n)),
        ),
      ),
    ];
  });
}

/** Whether two sets of classes allow each order that any two of their members do, so that single classes stand for all. */
function ordersAreUnions(): boolean {
  const needed = new Uint8Array(FloatClass.All + 1);
  for (let a = 1; a <= FloatClass.All; a++) {
    for (const n of CLASSES) needed[n] = eachClass(a).reduce((orders, m): number => orders | possibleOrders(m, n), 0);
    for (let b = 1; b <= FloatClass.All; b++) {
      needed[b] = (needed[b & -b] as number) | (needed[b & (b - 1)] as number);
      if (((needed[b] as number) & ~possibleOrders(a, b)) !== 0) return false;
    }
  }
  return true;
}

function conversion(op: Op): Obligation {
  const goals = (f: Formula, sort: Sort): Expr[] =>
    INTEGERS.map((from): Expr => {
      const { value } = resultOf(f, op, sort, [f.variable("a", from)]);
      return f.among(value, ofInteger(op === Op.ConvertSToF, sort.width));
    });
  return { name: opName(op), sorts: FLOATS, goals };
}

export function classObligations(): Obligation[] {
  return [
    ...Array.from(floatTransfers().keys(), (op: Op): Obligation => classTransferObligation(op, transferFloat)),
    obligation("a square", (f, a) => [
      byClass(f, a, (m) => f.among(resultOf(f, Op.FMul, a.sort, [a, a]).value, square(m))),
    ]),
    obligation("a size", (f, a) => [byClass(f, f.call(o.fabs, a), (m) => f.among(a, withEitherSign(m)))]),
    ...[Op.ConvertUToF, Op.ConvertSToF].map(conversion),
    ...[...opsFrom(Op.IsNan, Op.IsFinite), ...opsFrom(Op.FOrdEqual, Op.FUnordGreaterThanEqual)].map(test),
    { name: "the orders of several classes", sorts: [BOOL], goals: (f) => [ordersAreUnions() ? f.true : f.false] },
  ];
}
