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
  Vector,
  Matrix,
  /** A struct of two members, each with the lanes of the operands. */
  Pair,
}

export interface Operator {
  readonly name: string;
  readonly op: Op;
  /**
   * A letter for each operand, then one for the result. `i` and `j` are integers, `f` and `g` floats, `b` is a boolean,
   * `a` and `e` are anything, and `n` is an integer that counts bits. Equal letters have equal widths.
   */
  readonly sorts: string;
  /** For each operand, then for the result. One that is left out is `Same`. */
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

/** The bits of a literal in one row and column of a value of this sort. `of` is the sort of its argument. */
export type LiteralBits = (sort: Sort, row: number, column: number, of: Sort) => Bits;

/** A side of a rule, or a part of one. */
export interface Term {
  readonly form: Form;
  readonly name: string;
  readonly operator: Operator | null;
  readonly args: readonly Term[];
  readonly bits: LiteralBits | null;
  /** Whether this is a plain number or boolean, which has bits at every sort. */
  readonly isNumber: boolean;
}

/** A number or a boolean stands for itself in every lane. A number takes the type that its place gives it. */
export type Operand = Term | number | boolean;

const NO_TERMS: readonly Term[] = [];

function leaf(form: Form, name: string, bits: LiteralBits | null = null, isNumber: boolean = false): Term {
  return { form, name, operator: null, args: NO_TERMS, bits, isNumber };
}

export const integerOf = (sort: Sort): Integer => integerOfWidth(sort.width) as Integer;
export const floatOf = (sort: Sort): Float => floatOfWidth(sort.width) as Float;

function numberBits(sort: Sort, value: number): Bits {
  if (sort.kind === Kind.Bool) return value;
  return (sort.kind === Kind.Float ? floatOf(sort) : integerOf(sort)).fromNumber(value);
}

function remembering(value: number): LiteralBits {
  let lastSort: Sort | null = null;
  let lastBits: Bits = 0;
  return (sort: Sort): Bits => {
    if (sort !== lastSort) lastBits = numberBits(sort, value);
    lastSort = sort;
    return lastBits;
  };
}

// The tables are built in every process, so terms are made with as little work as will do.
const literals = new Map<number | boolean | "-0", Term>();

export function termOf(operand: Operand): Term {
  if (typeof operand === "object") return operand;
  const key = Object.is(operand, -0) ? "-0" : operand;
  let literal = literals.get(key);
  if (!literal) {
    literal = leaf(Form.Literal, `${key}`, remembering(Number(operand)), true);
    literals.set(key, literal);
  }
  return literal;
}

/** Takes over `operands`. */
export function apply(operator: Operator, operands: Operand[]): Term {
  for (let i = 0; i < operands.length; i++)
    if (typeof operands[i] !== "object") operands[i] = termOf(operands[i] as Operand);
  return { form: Form.Apply, name: operator.name, operator, args: operands as Term[], bits: null, isNumber: false };
}

interface Showable {
  readonly name: string;
  readonly args: readonly Showable[];
}

/** A term as the tables spell it. */
export function show(term: Showable): string {
  return term.args.length !== 0 ? `${term.name}(${term.args.map(show).join(", ")})` : term.name;
}

/** Matches any value. Equal names in one rule match the same value. */
export const value = (name: string): Term => leaf(Form.Value, name);
/** Matches a constant scalar or vector whose lanes are all defined, though they may differ. */
export const constant = (name: string): Term => leaf(Form.Constant, name);
/** Matches `OpUndef`. */
export const undef: Term = leaf(Form.Undefined, "undef");

/** The most negative integer. */
export const MIN: Term = leaf(Form.Literal, "MIN", (sort) => integerOf(sort).minSigned);
/** The largest float below 1. */
export const BELOW_ONE: Term = leaf(Form.Literal, "BELOW_ONE", (sort) =>
  floatOf(sort).nextAfter(floatOf(sort).one, floatOf(sort).zero),
);
/** The identity matrix. */
export const IDENTITY: Term = leaf(Form.Literal, "IDENTITY", (sort, row, column) =>
  numberBits(sort, Number(row === column)),
);

/** The unit vector along one axis. */
export function axis(index: number): Term {
  return leaf(Form.Literal, `axis(${index})`, (sort, row) => numberBits(sort, Number(row === index)));
}

/** The number of bits in each lane of a matched term. */
export function width(term: Term): Term {
  const bits: LiteralBits = (sort, _row, _column, of) => numberBits(sort, of.width);
  return { form: Form.Literal, name: "width", operator: null, args: [term], bits, isNumber: false };
}
