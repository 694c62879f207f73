// The terms that both sides of a rule, and its conditions, are written in.
import type { Op } from "@spirvana/ir";
import { type Bits, type Float, floatOfWidth, type Integer, integerOfWidth } from "@spirvana/numeric";

export enum Kind {
  /** Any type at all: the rule only moves the value. */
  Any,
  Bool,
  Int,
  Float,
}

/** The type of one lane. Signedness is absent, because the opcode decides it. */
export interface Sort {
  readonly kind: Kind;
  readonly width: number;
}

/** How the lanes of an operand relate to those of the result. */
export enum Shape {
  Same,
  Scalar,
  /** The condition of a select: the same lanes or, from SPIR-V 1.4, one for all. */
  Condition,
  Unrelated,
}

export interface Operator {
  readonly name: string;
  readonly op: Op;
  /**
   * A letter for each operand, then one for the result. `i` and `j` are integers, `f` and `g` floats, `b` is a boolean,
   * `a` and `e` are anything, and `n` is an integer that counts bits. Equal letters have equal widths.
   */
  readonly sorts: string;
  readonly shapes: readonly Shape[];
  readonly literals: readonly number[];
}

export enum Form {
  /** Matches any value. */
  Value,
  /** Matches a constant whose lanes are all defined, though they may differ. */
  Constant,
  Undefined,
  Literal,
  Apply,
}

/** The bits of a literal in one row and column of a value of this sort. */
export type LiteralBits = (sort: Sort, row: number, column: number) => Bits;

export interface Term {
  readonly form: Form;
  readonly name: string;
  readonly operator: Operator | null;
  readonly args: readonly Term[];
  readonly bits: LiteralBits | null;
}

/** A number or a boolean stands for itself in every lane, at the type that its place gives it. */
export type Operand = Term | number | boolean;

const NO_TERMS: readonly Term[] = [];

function leaf(form: Form, name: string, bits: LiteralBits | null = null): Term {
  return { form, name, operator: null, args: NO_TERMS, bits };
}

export const integerOf = (sort: Sort): Integer => integerOfWidth(sort.width) as Integer;
export const floatOf = (sort: Sort): Float => floatOfWidth(sort.width) as Float;

function numberBits(sort: Sort, value: number): Bits {
  if (sort.kind === Kind.Bool) return value;
  return (sort.kind === Kind.Float ? floatOf(sort) : integerOf(sort)).fromNumber(value);
}

export function termOf(operand: Operand): Term {
  if (typeof operand === "object") return operand;
  return leaf(Form.Literal, Object.is(operand, -0) ? "-0" : `${operand}`, (sort) => numberBits(sort, Number(operand)));
}

export function apply(operator: Operator, operands: readonly Operand[]): Term {
  return { form: Form.Apply, name: operator.name, operator, args: operands.map(termOf), bits: null };
}

export function show(term: Term): string {
  return term.form === Form.Apply ? `${term.name}(${term.args.map(show).join(", ")})` : term.name;
}

export const x: Term = leaf(Form.Value, "x");
export const y: Term = leaf(Form.Value, "y");
export const z: Term = leaf(Form.Value, "z");
export const p: Term = leaf(Form.Value, "p");
export const q: Term = leaf(Form.Value, "q");
export const c: Term = leaf(Form.Constant, "c");
export const d: Term = leaf(Form.Constant, "d");
export const e: Term = leaf(Form.Constant, "e");
export const undef: Term = leaf(Form.Undefined, "undef");

export const MIN: Term = leaf(Form.Literal, "MIN", (sort) => integerOf(sort).minSigned);
export const MAX: Term = leaf(Form.Literal, "MAX", (sort) => integerOf(sort).maxSigned);
export const WIDTH: Term = leaf(Form.Literal, "WIDTH", (sort) => numberBits(sort, sort.width));
export const MIN_NORMAL: Term = leaf(Form.Literal, "MIN_NORMAL", (sort) => floatOf(sort).minNormal);
/** The largest float below 1. */
export const BELOW_ONE: Term = leaf(Form.Literal, "BELOW_ONE", (sort) =>
  floatOf(sort).nextAfter(floatOf(sort).one, floatOf(sort).zero),
);
export const IDENTITY: Term = leaf(Form.Literal, "IDENTITY", (sort, row, column) =>
  numberBits(sort, Number(row === column)),
);

/** The unit vector along one axis. */
export function axis(index: number): Term {
  return leaf(Form.Literal, `AXIS_${index}`, (sort, row) => numberBits(sort, Number(row === index)));
}
