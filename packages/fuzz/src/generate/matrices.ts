// Matrices of several shapes, and aggregates that begin alike but differ in length.
import { type Instruction, laneCount, Op, partCount, partType, scalarOf } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { STORED } from "./constants.js";
import { observe } from "./memory.js";
import { limited, ranged } from "./ranges.js";
import { value } from "./values.js";
import type { Writer } from "./writer.js";

/** No sum of four products of stored floats is greater. */
const productBound = (): number => 4 * STORED.bound ** 2;

function matrixOf({ module }: Writer, scalar: Instruction, rows: number, columns: number): Instruction {
  return module.intern(Op.TypeMatrix, null, [module.types.vector(scalar, rows)], [columns]);
}

/** Clamps each column, so that the matrix is fit to be stored. */
function tamed(w: Writer, matrix: Instruction): Instruction {
  const columns = tabulate(
    matrix.valueType.literal(0),
    (at: number): Instruction => limited(w, ranged(w, w.extract(matrix, at), productBound()), STORED.bound),
  );
  return w.emit(Op.CompositeConstruct, matrix.valueType, columns);
}

function matrixArithmetic(w: Writer, type: Instruction): Instruction {
  const [scalar, rows, columns] = [scalarOf(type.arg0), laneCount(type.arg0), type.literal(0)];
  const matrix = (height: number, width: number): Instruction =>
    value(w, matrixOf(w, scalar, height, width), w.random.below(2));
  const vector = (lanes: number): Instruction => value(w, w.module.types.vector(scalar, lanes), 0);
  const inner = w.random.between(2, 4);
  switch (w.random.below(5)) {
    case 0:
      return tamed(w, w.emit(Op.MatrixTimesMatrix, type, [matrix(rows, inner), matrix(inner, columns)]));
    case 1:
      return tamed(w, w.emit(Op.OuterProduct, type, [vector(rows), vector(columns)]));
    case 2:
      return tamed(w, w.emit(Op.MatrixTimesScalar, type, [matrix(rows, columns), vector(1)]));
    default:
      return w.emit(Op.Transpose, type, [matrix(columns, rows)]);
  }
}

/** A transpose of part of a matrix, spelled out lane by lane, and now and then with one lane astray. */
function spelledTranspose(w: Writer, type: Instruction): Instruction {
  const { random } = w;
  const [rows, columns] = [laneCount(type.arg0), type.literal(0)];
  const source = value(w, matrixOf(w, scalarOf(type.arg0), random.between(columns, 4), rows), 0);
  const laneAt = (column: number, row: number): Instruction =>
    w.extract(w.extract(source, row), random.chance(0.02) ? 0 : column);
  const columnAt = (column: number): Instruction =>
    w.emit(
      Op.CompositeConstruct,
      type.arg0,
      tabulate(rows, (row: number): Instruction => laneAt(column, row)),
    );
  return w.emit(Op.CompositeConstruct, type, tabulate(columns, columnAt));
}

/** Builds an aggregate from the first parts of one that may have more, as `mat3(m)` does. */
function fromLeadingParts(w: Writer, type: Instruction): Instruction {
  const count = partCount(type) as number;
  const beginsAlike = (other: Instruction): boolean =>
    other.op === type.op &&
    (partCount(other) as number) >= count &&
    tabulate(count, Number).every((at: number): boolean => partType(other, at) === partType(type, at));
  const source = value(w, w.random.pick(w.program.types.filter(beginsAlike)), w.random.below(2));
  const parts = tabulate(count, (at: number): Instruction => w.extract(source, at));
  if (w.random.chance(0.5)) return w.emit(Op.CompositeConstruct, type, parts);
  const local = w.local(type);
  for (const [at, part] of parts.entries()) w.store(w.chain(local, part.valueType, [w.number(w.uint, at)]), part);
  return w.load(local);
}

/** Makes a matrix or another aggregate out of ones of other shapes, and uses it whole. */
export function reshape(w: Writer): void {
  const { random } = w;
  const aggregates = w.program.types.filter((type): boolean => partCount(scalarOf(type)) !== undefined);
  const type = random.pick(aggregates);
  if (type.op !== Op.TypeMatrix) {
    observe(w, w.offer(fromLeadingParts(w, type)));
    return;
  }
  const matrix = w.offer(random.pick([fromLeadingParts, matrixArithmetic, spelledTranspose])(w, type));
  const [column, row] = [type.arg0, w.module.types.vector(scalarOf(type.arg0), type.literal(0))];
  const product = random.chance(0.5)
    ? w.emit(Op.VectorTimesMatrix, row, [value(w, column, 0), matrix])
    : w.emit(Op.MatrixTimesVector, column, [matrix, value(w, row, 0)]);
  observe(w, w.offer(ranged(w, product, productBound())));
}
