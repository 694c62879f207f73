import type { Bits } from "@spirvana/numeric";

/** A lane with no defined value: poison, or an undefined result. It spreads through every computation. */
export const POISON: unique symbol = Symbol("poison");
/** The outcome of an operation that must not be executed on these operands. It is never an operand or a lane. */
export const UNDEFINED_BEHAVIOR: unique symbol = Symbol("undefined behavior");

/** A boolean, or a number's unsigned bits: a `number` up to 32 bits wide and a `bigint` at 64. */
export type Scalar = Bits | boolean;
/** One lane of a vector, or a scalar, which may be poison. */
export type Lane = Scalar | typeof POISON;
/** A composite is always an array of its parts, even if all are poison; a matrix is an array of columns. */
export type Value = Lane | readonly Value[];

/** Computes an instruction's result from the values of its arguments, and changes neither. */
export type Operation = (operands: readonly Value[]) => Value | typeof UNDEFINED_BEHAVIOR;
/** Computes one lane of a result from one lane of each argument, none of them poison. */
export type ScalarOperation = (a: Scalar, b?: Scalar, c?: Scalar, d?: Scalar) => Lane | typeof UNDEFINED_BEHAVIOR;

export function isComposite(value: Value | undefined): value is readonly Value[] {
  return typeof value === "object";
}

export function hasPoison(value: Value): boolean {
  return isComposite(value) ? value.some(hasPoison) : value === POISON;
}

/** One lane of a vector. A scalar operand serves every lane. */
export function laneOf(value: Value | undefined, index: number): Lane {
  return (isComposite(value) ? value[index] : value) as Lane;
}
