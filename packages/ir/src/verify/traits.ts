import type { Instruction } from "../module/instruction.js";

/** What a type is. The verifier works this out once for each type, and keeps it with its shape in the type's `slot`. */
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
  /** It holds 8- or 16-bit numbers that the module may move and widen, but not compute with. */
  StorageOnly = 1 << 16,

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
export const SCALAR_TO_VECTOR: number = 3;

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
  return (value.type as Instruction).slot;
}

export function totalBits(traits: number): number {
  return ((traits & LANES) >> LANES_SHIFT) * ((traits & WIDTH) >> WIDTH_SHIFT);
}
