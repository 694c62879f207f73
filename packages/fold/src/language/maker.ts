import { Op } from "@spirvana/ir";
import { setBaseOfOp } from "@spirvana/ir/internal";
import { apply, type Operand, type Operator, type Shape, type Term } from "./terms.js";

/** Applies an operator to operands. */
export type Maker = ((...operands: Operand[]) => Term) & { readonly operator: Operator };

export function define(name: string, op: Op, sorts: string, shapes: Shape[] = [], literals: number[] = []): Maker {
  const operator: Operator = { name, op, sorts, shapes, literals };
  const make = (...operands: Operand[]): Term => apply(operator, operands);
  make.operator = operator;
  return make;
}

export const isGlsl = (op: Op): boolean => setBaseOfOp(op) === setBaseOfOp(Op.GlslRound);
export const isOpenCl = (op: Op): boolean => setBaseOfOp(op) === setBaseOfOp(Op.ClAcos);

/** Whether an operator computes with floats, and so comes under float controls. */
export function computesFloats({ sorts }: Operator): boolean {
  return sorts.includes("f");
}
