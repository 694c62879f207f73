// The opcode that an operator of a shading language stands for, given its operands' types.
import { Op } from "../grammar/generated/enums.js";
import type { Instruction } from "../module/instruction.js";
import { IllTypedEdit } from "../module/signatures/edits.js";
import { componentOf } from "../module/signatures/signature.js";
import { isSigned } from "../module/types.js";
import { isValue, type Operand } from "./operands.js";

/** One operator's opcodes for floats, signed integers and unsigned ones. */
export type Variants = readonly [float: Op, signed: Op, unsigned: Op];

/** The variant for the first operand that is a value. */
export function variantFor([float, signed, unsigned]: Variants, left: Operand, right: Operand): Op {
  const value = [left, right].find(isValue);
  if (value === undefined) throw new IllTypedEdit(`nothing says what type ${left} and ${right} have`);
  const lane = componentOf(value.valueType);
  return lane.op === Op.TypeFloat ? float : isSigned(lane) ? signed : unsigned;
}

/** The opcode and operands of GLSL's `left * right`. */
export function product(left: Operand, right: Operand): [Op, Operand[]] {
  const op = variantFor([Op.FMul, Op.IMul, Op.IMul], left, right);
  const [before, after] = [rankOf(left), rankOf(right)];
  if (op !== Op.FMul || (before === after && before !== Op.TypeMatrix)) return [op, [left, right]];
  if (before === null || after === null) {
    const scale = (before ?? after) === Op.TypeMatrix ? Op.MatrixTimesScalar : Op.VectorTimesScalar;
    return [scale, before === null ? [right, left] : [left, right]];
  }
  if (before === Op.TypeVector) return [Op.VectorTimesMatrix, [left, right]];
  return [after === Op.TypeVector ? Op.MatrixTimesVector : Op.MatrixTimesMatrix, [left, right]];
}

/** Null for a scalar. */
function rankOf(operand: Operand): Op | null {
  if (!isValue(operand)) return typeof operand === "object" ? Op.TypeVector : null;
  const { op }: Instruction = operand.valueType;
  return op === Op.TypeVector || op === Op.TypeMatrix ? op : null;
}
