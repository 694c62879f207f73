// Float comparisons both ways: deciding one from classes, and learning classes from its outcome.
import { isOp, Op, OpClass } from "@spirvana/ir";
import { FloatClass, orFlushed } from "../language/float-classes.js";
import { Order, ordersOf } from "../language/float-orders.js";
import type { Bounds } from "./float-bounds.js";

export const isFloatComparison = (op: Op): boolean => isOp(op, OpClass.FloatComparison);
const isClassTest = (op: Op): boolean => op === Op.IsNan || op === Op.IsInf || op === Op.IsFinite;
export const isFloatTest = (op: Op): boolean => isFloatComparison(op) || isClassTest(op);

const SINGLE_VALUES: number = FloatClass.Inf | FloatClass.NegOne | FloatClass.PosOne | FloatClass.Zero;

/** A comparison may flush subnormals, and sees one zero. */
function asCompared(classes: number): number {
  const flushed = orFlushed(classes) & ~FloatClass.NaN;
  return flushed & FloatClass.NegZero ? (flushed & ~FloatClass.NegZero) | FloatClass.PosZero : flushed;
}

/** The orders in which values of these classes may stand. */
export function possibleOrders(a: number, b: number): number {
  const left = asCompared(a);
  const right = asCompared(b);
  let orders = (a | b) & FloatClass.NaN ? Order.Unordered : 0;
  if (left === 0 || right === 0) return orders;
  if (left & right) orders |= Order.Equal;
  if (left & right & ~SINGLE_VALUES) orders |= Order.Less | Order.Greater;
  if (Math.clz32(left & -left) > Math.clz32(right)) orders |= Order.Less;
  if (Math.clz32(right & -right) > Math.clz32(left)) orders |= Order.Greater;
  return orders;
}

/** Whether a comparison or a class test can have this outcome. */
function canBe(outcome: boolean, op: Op, a: number, b: number): boolean {
  if (!isClassTest(op)) return (possibleOrders(a, b) & (outcome ? ordersOf(op) : ~ordersOf(op))) !== 0;
  const wanted = op === Op.IsNan ? FloatClass.NaN : op === Op.IsInf ? FloatClass.Inf : ~FloatClass.NotFinite;
  return (a & (outcome ? wanted : ~wanted)) !== 0;
}

/** The outcome of a comparison or a class test, if the classes settle it. */
export function compareFloats(op: Op, a: number, b: number): boolean | undefined {
  const canBeTrue = canBe(true, op, a, b);
  return canBeTrue === canBe(false, op, a, b) ? undefined : canBeTrue;
}

/** The outcome of a comparison, if the bounds settle it. */
export function compareBounds(op: Op, a: Bounds, b: Bounds): boolean | undefined {
  let orders = a.mayBeNaN || b.mayBeNaN ? Order.Unordered : 0;
  if (a.low < b.high) orders |= Order.Less;
  if (a.high > b.low) orders |= Order.Greater;
  if (a.low <= b.high && a.high >= b.low) orders |= Order.Equal;
  return (orders & ~ordersOf(op)) === 0 ? true : (orders & ordersOf(op)) === 0 ? false : undefined;
}

/** The classes left to `a` where `a op b` has this outcome. */
export function refineFloat(op: Op, outcome: boolean, a: number, b: number): number {
  let left = 0;
  for (let rest = a; rest !== 0; rest &= rest - 1) if (canBe(outcome, op, rest & -rest, b)) left |= rest & -rest;
  return left || a;
}
