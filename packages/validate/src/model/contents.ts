import { Decoration, FPEncoding, type Instruction, isPointerType, Op, StorageClass, WHOLE } from "@spirvana/ir";

/** What a type is or holds, at any depth. Pointers are not followed. */
export enum Holds {
  Nothing = 0,
  // A scalar's size in bytes is its bit, so the highest of these bits is the size of the largest scalar.
  Bits8 = 1 << 0,
  Bits16 = 1 << 1,
  Bits32 = 1 << 2,
  Bits64 = 1 << 3,
  Bool = 1 << 4,
  BFloat16 = 1 << 5,
  Float8 = 1 << 6,
  Matrix = 1 << 7,
  RuntimeArray = 1 << 8,
  /** An image, sampler, acceleration structure or the like. */
  Descriptor = 1 << 9,
  /** Any other type that has no bits: an event or a ray query, say. */
  Opaque = 1 << 10,
  Cooperative = 1 << 11,
  LongVector = 1 << 12,
  PhysicalPointer = 1 << 13,
  /** A struct that is a `Block` or a `BufferBlock`. */
  Block = 1 << 14,
  BuiltInMember = 1 << 15,
  /** An `Offset`, `ArrayStride` or `MatrixStride`. */
  Layout = 1 << 16,
  Invariant = 1 << 17,
  Int8 = 1 << 18,
  Int16 = 1 << 19,
  Float16 = 1 << 20,

  Sizes = Bits8 | Bits16 | Bits32 | Bits64,
}

const BY_OPCODE: ReadonlyMap<Op, Holds> = new Map<Op, Holds>([
  [Op.TypeBool, Holds.Bool],
  [Op.TypeMatrix, Holds.Matrix],
  [Op.TypeRuntimeArray, Holds.RuntimeArray],
  [Op.TypeCooperativeMatrixKHR, Holds.Cooperative],
  [Op.TypeCooperativeMatrixNV, Holds.Cooperative],
  ...[Op.TypeImage, Op.TypeSampler, Op.TypeSampledImage].map((op): [Op, Holds] => [op, Holds.Descriptor]),
  ...[Op.TypeAccelerationStructureKHR, Op.TypeTensorARM, Op.TypeBufferEXT].map((op): [Op, Holds] => [
    op,
    Holds.Descriptor,
  ]),
  ...[Op.TypeOpaque, Op.TypeEvent, Op.TypeDeviceEvent, Op.TypeReserveId, Op.TypeQueue, Op.TypePipe]
    .concat(Op.TypeRayQueryKHR, Op.TypeHitObjectNV, Op.TypeHitObjectEXT)
    .map((op): [Op, Holds] => [op, Holds.Opaque]),
]);

/** Works out what each of a module's types holds, in one walk, since each comes after its parts. */
export function contentsOfTypes(globals: readonly Instruction[]): Map<Instruction, Holds> {
  const contents = new Map<Instruction, Holds>();
  for (let i = 0; i < globals.length; i++) {
    const type = globals[i] as Instruction;
    if (type.type !== null || type.id === 0) continue;
    let holds = ownContents(type);
    const parts = type.op === Op.TypeStruct ? type.argCount : hasElements(type) ? 1 : 0;
    // A pointer may be declared after the struct that holds it.
    for (let j = 0; j < parts; j++) holds |= contents.get(type.arg(j)) ?? ownContents(type.arg(j));
    contents.set(type, holds);
  }
  return contents;
}

function hasElements({ op }: Instruction): boolean {
  return (
    op === Op.TypeVector ||
    op === Op.TypeMatrix ||
    op === Op.TypeArray ||
    op === Op.TypeRuntimeArray ||
    op === Op.TypeVectorIdEXT ||
    op === Op.TypeCooperativeMatrixKHR ||
    op === Op.TypeCooperativeMatrixNV
  );
}

function ownContents(type: Instruction): Holds {
  if (isPointerType(type)) {
    return type.literal(0) === StorageClass.PhysicalStorageBuffer ? Holds.PhysicalPointer | Holds.Bits64 : 0;
  }
  if (type.op === Op.TypeInt || type.op === Op.TypeFloat)
    return numberKind(type) | ((type.literal(0) >>> 3) & Holds.Sizes);
  if (type.op === Op.TypeVector) return type.literal(0) > 4 ? Holds.LongVector : 0;
  let holds = BY_OPCODE.get(type.op) ?? 0;
  for (const { kind, member } of type.decorations) {
    if (kind === Decoration.Block || kind === Decoration.BufferBlock) holds |= Holds.Block;
    else if (kind === Decoration.BuiltIn && member !== WHOLE) holds |= Holds.BuiltInMember;
    else if (kind === Decoration.Invariant) holds |= Holds.Invariant;
    else if (kind === Decoration.Offset || kind === Decoration.ArrayStride || kind === Decoration.MatrixStride) {
      holds |= Holds.Layout;
    }
  }
  return holds;
}

function numberKind({ op, literals: [width, encoding] }: Instruction): Holds {
  if (op === Op.TypeInt) return width === 8 ? Holds.Int8 : width === 16 ? Holds.Int16 : 0;
  if (encoding === undefined) return width === 16 ? Holds.Float16 : 0;
  return encoding === FPEncoding.BFloat16KHR ? Holds.BFloat16 : Holds.Float8;
}

/** The size in bytes of the largest scalar. */
export function largestScalar(holds: Holds): number {
  const sizes = holds & Holds.Sizes;
  return sizes === 0 ? 0 : 1 << (31 - Math.clz32(sizes));
}
