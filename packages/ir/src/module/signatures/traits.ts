import { Op } from "../../grammar/generated/enums.js";
import { OpClass } from "../../opcodes/classes.js";
import { isOp } from "../../opcodes/table.js";
import type { Instruction } from "../instruction.js";

/** What a type is. It is worked out once for each type, and kept with the type's shape in one word. */
export enum Trait {
  IntScalar = 1 << 0,
  FloatScalar = 1 << 1,
  BoolScalar = 1 << 2,
  IntVector = 1 << 3,
  FloatVector = 1 << 4,
  BoolVector = 1 << 5,
  Matrix = 1 << 6,
  Struct = 1 << 7,
  Array = 1 << 8,
  Pointer = 1 << 9,
  Image = 1 << 10,
  Sampler = 1 << 11,
  SampledImage = 1 << 12,
  /** Any other type that a value can have. */
  Opaque = 1 << 13,
  /** A cooperative matrix or a vector sized by an id. It also counts as a vector, of no lanes. */
  Unsized = 1 << 14,
  Signed = 1 << 15,

  Int = IntScalar | IntVector,
  Float = FloatScalar | FloatVector,
  Bool = BoolScalar | BoolVector,
  Scalar = IntScalar | FloatScalar | BoolScalar,
  Vector = IntVector | FloatVector | BoolVector,
  Number = Int | Float,
  Composite = Vector | Matrix | Struct | Array,
  Handle = Image | Sampler | SampledImage,
  /** Everything but void and function types. */
  Data = (1 << 14) - 1,
}

/** Shifts a scalar's trait to that of a vector of it. */
const SCALAR_TO_VECTOR: number = 3;

const LANES_SHIFT: number = 17;
const WIDTH_SHIFT: number = 22;
export const LANES: number = 0x1f << LANES_SHIFT;
export const WIDTH: number = 0xff << WIDTH_SHIFT;

/** A lane count and a lane width as they are kept beside the traits. */
export function shape(lanes: number, width: number): number {
  return (lanes << LANES_SHIFT) | (Math.min(width, 0xff) << WIDTH_SHIFT);
}

/** The traits and shape of a value's type. */
export function traitsOf(value: Instruction): number {
  return typeTraits(value.type as Instruction);
}

/** The traits and shape of a type. Anything else has none. */
export function typeTraits(type: Instruction): number {
  return type.traits || learnTraits(type);
}

/** Works a type's traits out afresh. */
export function learnTraits(type: Instruction): number {
  type.traits = scalarTraits(type) || compositeTraits(type);
  return type.traits;
}

function scalarTraits({ op, literals }: Instruction): number {
  if (op === Op.TypeBool) return Trait.BoolScalar | shape(1, 0);
  if (op === Op.TypeFloat) return Trait.FloatScalar | shape(1, literals[0] as number);
  return op === Op.TypeInt ? Trait.IntScalar | shape(1, literals[0] as number) | (literals[1] ? Trait.Signed : 0) : 0;
}

function compositeTraits(type: Instruction): number {
  switch (type.op) {
    case Op.TypeVoid:
    case Op.TypeFunction:
      return 0;
    case Op.TypeVector:
      return vectorTraits(type.arg0, type.literal(0));
    case Op.TypeVectorIdEXT:
    case Op.TypeCooperativeMatrixKHR:
    case Op.TypeCooperativeMatrixNV:
      return Trait.Unsized | vectorTraits(type.arg0, 0);
    case Op.TypeMatrix:
      return Trait.Matrix;
    case Op.TypeArray:
    case Op.TypeRuntimeArray:
    case Op.TypeNodePayloadArrayAMDX:
      return Trait.Array;
    case Op.TypeStruct:
      return Trait.Struct;
    case Op.TypePointer:
    case Op.TypeUntypedPointerKHR:
      return Trait.Pointer;
    case Op.TypeImage:
      return Trait.Image;
    case Op.TypeSampler:
      return Trait.Sampler;
    case Op.TypeSampledImage:
      return Trait.SampledImage;
    default:
      return isOp(type.op, OpClass.Type) ? Trait.Opaque : 0;
  }
}

/** A vector of pointers counts as one of integers. Lane counts too great to hold are told apart only by identity. */
function vectorTraits(component: Instruction, lanes: number): number {
  const scalar = scalarTraits(component) || Trait.IntScalar;
  const kind = (scalar & Trait.Scalar) << SCALAR_TO_VECTOR;
  return kind | (scalar & (WIDTH | Trait.Signed)) | shape(Math.min(lanes, 0x1f), 0);
}

export function totalBits(traits: number): number {
  return ((traits & LANES) >> LANES_SHIFT) * ((traits & WIDTH) >> WIDTH_SHIFT);
}
