import { builderBefore, type Instruction, laneCount, type Module, Op, partType } from "@spirvana/ir";
import { isTransparent, sameWords } from "@spirvana/ir/internal";

/** The vector, at `path` in `whole`, from which one row of a matrix is taken. */
interface Row {
  readonly whole: Instruction;
  readonly path: readonly number[];
}

/** A matrix that is put together lane by lane, with a vector's first lanes along each row, is a transpose. */
export function foldTransposed(module: Module, inst: Instruction): Instruction | null {
  const height = laneCount(inst.valueType.arg0);
  const isSpelledOut = (column: Instruction): boolean =>
    column.op === Op.CompositeConstruct && column.argCount === height && column.hasOneUse && isTransparent(column);
  if (!inst.everyArg(isSpelledOut)) return null;
  const rows = inst.arg0.args().map((_, index: number): Row | null => rowOf(inst, index));
  if (rows.includes(null)) return null;
  const builder = builderBefore(inst);
  const letters = "xyzw".slice(0, inst.argCount);
  const vectors = (rows as Row[]).map(({ whole, path }: Row): Instruction => {
    const vector = builder.extract(whole, path);
    return laneCount(vector.valueType) === letters.length ? vector : builder.swizzle(vector, letters);
  });
  const type = module.intern(Op.TypeMatrix, null, [(vectors[0] as Instruction).valueType], [height]);
  inst.rewrite(Op.Transpose, [builder.construct(type, vectors)]);
  return inst;
}

function rowOf(matrix: Instruction, index: number): Row | null {
  const first = matrix.arg0.arg(index);
  if (first.op !== Op.CompositeExtract) return null;
  const [whole, path] = [first.arg0, first.literals.slice(0, -1)];
  const isInPlace = (column: Instruction, lane: number): boolean => {
    const part = column.arg(index);
    return (
      part.op === Op.CompositeExtract &&
      part.arg0 === whole &&
      isTransparent(part) &&
      sameWords(part.literals, [...path, lane])
    );
  };
  const isVector = path.reduce(partType, whole.valueType).op === Op.TypeVector;
  return isVector && matrix.everyArg(isInPlace) ? { whole, path } : null;
}
