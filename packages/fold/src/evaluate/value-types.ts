import { FPEncoding, type Instruction, Op, partCount } from "@spirvana/ir";
import {
  bfloat16,
  type Float,
  type FloatFormat,
  float8e4m3,
  float8e5m2,
  floatOfWidth,
  type Integer,
  integerOfWidth,
} from "@spirvana/numeric";

/** What an operation needs to know of a type. Signedness is absent, because the opcode decides it. */
export interface ValueType {
  /** The lanes' arithmetic, for integers and vectors of them. */
  readonly integer: Integer | null;
  /** The lanes' arithmetic, for IEEE floats and their vectors and matrices. */
  readonly float: Float | null;
  /** The lanes' encoding, for those and for the floats that can only be converted. */
  readonly format: FloatFormat | null;
  readonly isBoolean: boolean;
  /** The lanes of a vector, columns of a matrix, elements of an array or members of a struct; else 0. */
  readonly length: number;
  /** The members of a struct. Those that are themselves structs list none. */
  readonly members: readonly ValueType[];
}

const OPAQUE: ValueType = { integer: null, float: null, format: null, isBoolean: false, length: 0, members: [] };

/** Describes types without a module, for callers that have none. */
export const valueTypes = {
  bool: (): ValueType => ({ ...OPAQUE, isBoolean: true }),
  int: (width: number): ValueType => ({ ...OPAQUE, integer: integerOfWidth(width) ?? null }),
  float: (width: number, encoding?: FPEncoding): ValueType => {
    const float = encoding === undefined ? (floatOfWidth(width) ?? null) : null;
    return { ...OPAQUE, float, format: encoding === undefined ? float : formatOf(encoding) };
  },
  /** A vector of scalars, or a matrix of such vectors. */
  vector: (part: ValueType, length: number): ValueType => ({ ...part, length }),
  struct: (members: readonly ValueType[]): ValueType => ({ ...OPAQUE, length: members.length, members }),
};

function formatOf(encoding: FPEncoding): FloatFormat | null {
  switch (encoding) {
    case FPEncoding.BFloat16KHR:
      return bfloat16;
    case FPEncoding.Float8E4M3EXT:
      return float8e4m3;
    case FPEncoding.Float8E5M2EXT:
      return float8e5m2;
    default:
      return null;
  }
}

/** Describes a type of a module. */
export function valueTypeOf(type: Instruction): ValueType {
  return type.op === Op.TypeStruct ? valueTypes.struct(type.args().map(memberTypeOf)) : memberTypeOf(type);
}

function memberTypeOf(type: Instruction): ValueType {
  switch (type.op) {
    case Op.TypeBool:
      return valueTypes.bool();
    case Op.TypeInt:
      return valueTypes.int(type.literal(0));
    case Op.TypeFloat:
      return valueTypes.float(type.literal(0), type.literals[1]);
    case Op.TypeVector:
    case Op.TypeMatrix:
      return valueTypes.vector(memberTypeOf(type.arg0), type.literal(0));
    default:
      return { ...OPAQUE, length: partCount(type) ?? 0 };
  }
}
