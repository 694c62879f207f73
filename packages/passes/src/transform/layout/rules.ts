import { Decoration, decorationOf, type Instruction, Op, partCount, widthOf } from "@spirvana/ir";
import { refuse } from "../refusal.js";

/** How a packing rule differs from the others. */
export interface PackingRule {
  /** Whether a vector is aligned as a whole, and a struct padded to its alignment. */
  readonly alignsWholes: boolean;
  /** The least alignment of an array, a matrix or a struct. */
  readonly aggregateAlignment: number;
  /** Whether the last element of an array or matrix takes a whole stride. */
  readonly padsLastElement: boolean;
}

const STD140: PackingRule = { alignsWholes: true, aggregateAlignment: 16, padsLastElement: true };
const STD430: PackingRule = { alignsWholes: true, aggregateAlignment: 1, padsLastElement: true };
const CBUFFER: PackingRule = { alignsWholes: true, aggregateAlignment: 16, padsLastElement: false };
const SCALAR: PackingRule = { alignsWholes: false, aggregateAlignment: 1, padsLastElement: true };

/** By spirv-opt's names. */
export const PACKING_RULES: ReadonlyMap<string, PackingRule> = new Map([
  ["std140", STD140],
  ["std140EnhancedLayout", STD140],
  ["std430", STD430],
  ["std430EnhancedLayout", STD430],
  ["hlslCbuffer", CBUFFER],
  ["hlslCbufferPackOffset", CBUFFER],
  ["scalar", SCALAR],
  ["scalarEnhancedLayout", SCALAR],
]);

/** In bytes. The size of an array whose length is not fixed is infinite. */
export interface Extent {
  readonly alignment: number;
  readonly size: number;
}

export function roundUp(bytes: number, alignment: number): number {
  return Math.ceil(bytes / alignment) * alignment;
}

/** Elements side by side, and the stride between them. */
export function repeated(rule: PackingRule, element: Extent, count: number): Extent & { readonly stride: number } {
  const alignment = Math.max(element.alignment, rule.aggregateAlignment);
  const stride = roundUp(element.size, alignment);
  return { alignment, stride, size: rule.padsLastElement ? count * stride : (count - 1) * stride + element.size };
}

export function vectorExtent(rule: PackingRule, scalar: Instruction, lanes: number): Extent {
  const bytes = scalar.op === Op.TypePointer || scalar.op === Op.TypeUntypedPointerKHR ? 8 : widthOf(scalar) / 8;
  if (bytes < 1) refuse(scalar, "is a type with no size in memory, so its struct cannot be packed");
  return { alignment: bytes * (rule.alignsWholes ? (lanes > 2 ? 4 : lanes) : 1), size: bytes * lanes };
}

/** A matrix lies as its columns do, or as its rows if its member says so. */
export function matrixExtent(
  rule: PackingRule,
  matrix: Instruction,
  struct: Instruction,
  member: number,
): ReturnType<typeof repeated> {
  const [columns, rows] = [partCount(matrix) as number, partCount(matrix.arg0) as number];
  const [count, lanes] = decorationOf(struct, Decoration.RowMajor, member) ? [rows, columns] : [columns, rows];
  return repeated(rule, vectorExtent(rule, matrix.arg0.arg0, lanes), count);
}
