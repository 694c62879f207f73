// One lane at a time: reading it from a constant, and computing it as an operator does.
import { type Instruction, Op, scalarBits } from "@spirvana/ir";
import { type Bits, Denormals, Rounding } from "@spirvana/numeric";
import { type EvaluationMode, type ScalarOperation, scalarOperationFor, valueTypes } from "../evaluate/index.js";
import { Kind, type Operator, type Sort } from "./terms.js";

const BOOL: Sort = { kind: Kind.Bool, width: 1 };
const OPAQUE: Sort = { kind: Kind.Any, width: 0 };
const INT32: Sort = { kind: Kind.Int, width: 32 };
const FLOAT32: Sort = { kind: Kind.Float, width: 32 };
const numberSorts: (Sort | undefined)[] = [];

/** The lane type of a vector or matrix type; any other type is its own. */
export function elementOf(type: Instruction): Instruction {
  const column = type.op === Op.TypeMatrix ? type.arg0 : type;
  return column.op === Op.TypeVector ? column.arg0 : column;
}

/** Equal sorts are `===`. */
export function sortFor(kind: Kind, width: number): Sort {
  if (kind === Kind.Bool) return BOOL;
  if (width === 32) return kind === Kind.Float ? FLOAT32 : INT32;
  const key = (width >> 3) * 2 + Number(kind === Kind.Float);
  numberSorts[key] ??= { kind, width };
  return numberSorts[key];
}

/** The sort of a scalar, vector or matrix type. Numbers that `numeric` has no arithmetic for are opaque. */
export function sortOf(type: Instruction): Sort {
  const { op, literals } = type.argCount === 0 ? type : elementOf(type);
  if (op === Op.TypeBool) return BOOL;
  const width = literals.length === 0 ? 0 : literals[0];
  if (width === 32 && op === Op.TypeInt) return INT32;
  if (width !== 32 && width !== 64 && width !== 16 && width !== 8) return OPAQUE;
  if (op === Op.TypeInt) return sortFor(Kind.Int, width);
  return op === Op.TypeFloat && literals.length === 1 && width > 8 ? sortFor(Kind.Float, width) : OPAQUE;
}

function partOf(constant: Instruction, index: number): Instruction {
  if (constant.op === Op.ConstantComposite) return constant.arg(index);
  return constant.op === Op.ConstantCompositeReplicateEXT ? constant.arg0 : constant;
}

/** One lane of a constant scalar, vector or matrix, or `undefined` if it is not known. A scalar serves every lane. */
export function laneBits(constant: Instruction, row: number, column: number = 0): Bits | undefined {
  if (constant.op === Op.Constant) return scalarBits(constant);
  const lane = partOf(constant.valueType.op === Op.TypeMatrix ? partOf(constant, column) : constant, row);
  if (lane.op !== Op.ConstantNull) return scalarBits(lane);
  return sortOf(lane.valueType).width > 32 ? 0n : 0;
}

export const USUAL_MODE: EvaluationMode = { rounding: Rounding.NearestEven, denormals: Denormals.Keep, inexact: true };

/** What a lanewise operator does to one lane. */
export function laneOperation(
  { op }: Operator,
  result: Sort,
  operands: readonly Sort[],
  mode: EvaluationMode,
): ScalarOperation | null {
  const typeOf = ({ kind, width }: Sort): ReturnType<typeof valueTypes.bool> =>
    kind === Kind.Bool ? valueTypes.bool() : kind === Kind.Float ? valueTypes.float(width) : valueTypes.int(width);
  return scalarOperationFor({ op, type: typeOf(result), operands: operands.map(typeOf) }, mode);
}
