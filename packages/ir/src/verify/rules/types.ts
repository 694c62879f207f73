import { Capability, Op } from "../../grammar/generated/enums.js";
import { LIMITS } from "../../limits.js";
import { scalarBits } from "../../module/constants.js";
import type { Instruction } from "../../module/instruction.js";
import type { Module } from "../../module/module.js";
import { expectAtMost, fail } from "../failure.js";
import { isType } from "../opcode-rules.js";
import { SCALAR_TO_VECTOR, shape, Trait, traitsOf, WIDTH } from "../traits.js";

/** Checks a module's type declarations, in their order, and works out the traits of each. */
export class TypeChecker {
  private readonly capabilities: ReadonlySet<Capability>;
  private readonly shapesSeen = new Set<number>();
  private readonly structDepths = new Map<Instruction, number>();

  constructor(module: Module) {
    this.capabilities = module.capabilities;
  }

  /** The type's operands must have been checked, or be pointers that were declared forward. */
  check(type: Instruction): void {
    type.slot = this.traits(type);
    if (type.op > Op.TypeMatrix) return;
    const detail = type.argCount === 0 ? (type.literals.length > 1 ? type.literal(1) + 1 : 0) : type.arg0.id;
    const key = (detail * 0x10000 + (type.literals.length > 0 ? type.literal(0) : 0)) * 0x20 + type.op;
    if (this.shapesSeen.has(key)) fail(type, "repeats an earlier type");
    this.shapesSeen.add(key);
  }

  private traits(type: Instruction): number {
    switch (type.op) {
      case Op.TypeVoid:
        return 0;
      case Op.TypeBool:
        return Trait.BoolScalar | shape(1, 0);
      case Op.TypeInt:
        return this.intTraits(type);
      case Op.TypeFloat:
        return this.floatTraits(type);
      case Op.TypeVector:
        return this.vectorTraits(type);
      case Op.TypeMatrix:
        return matrixTraits(type);
      case Op.TypeVectorIdEXT:
      case Op.TypeCooperativeMatrixKHR:
      case Op.TypeCooperativeMatrixNV:
        return Trait.Unsized | lanesOf(part(type, 0, Trait.Scalar, "a scalar type"), 0);
      case Op.TypeArray:
      case Op.TypeRuntimeArray:
      case Op.TypeNodePayloadArrayAMDX:
        if (type.op === Op.TypeArray) checkLength(type);
        return Trait.Array | this.aggregateTraits(type, 1, 0);
      case Op.TypeStruct:
        if (!this.capabilities.has(Capability.LongCompositesINTEL)) {
          expectAtMost(type, type.argCount, LIMITS.structMembers, "members");
        }
        return Trait.Struct | this.aggregateTraits(type, type.argCount, 1);
      case Op.TypePointer:
        part(type, 0, 0, "a type");
        return Trait.Pointer;
      case Op.TypeUntypedPointerKHR:
        return Trait.Pointer;
      case Op.TypeFunction:
        expectAtMost(type, type.argCount - 1, LIMITS.parameters, "parameters");
        if (part(type, 0, 0, "a type").op === Op.TypeFunction) fail(type, "cannot return a function");
        for (let i = 1; i < type.argCount; i++) part(type, i, Trait.Data, "a type of data");
        return 0;
      case Op.TypeImage:
        if (type.arg0.op !== Op.TypeVoid) part(type, 0, Trait.IntScalar | Trait.FloatScalar, "a number type or void");
        return Trait.Image;
      case Op.TypeSampler:
        return Trait.Sampler;
      case Op.TypeSampledImage:
        part(type, 0, Trait.Image, "an image type");
        return Trait.SampledImage;
      default:
        return Trait.Opaque;
    }
  }

  private intTraits(type: Instruction): number {
    const { capabilities } = this;
    const width = type.literal(0);
    const isUsual = width === 8 || width === 16 || width === 32 || width === 64;
    const isAllowed =
      capabilities.has(Capability.ArbitraryPrecisionIntegersALTERA) ||
      (width === 4 && capabilities.has(Capability.Int4TypeINTEL));
    if (!isUsual && (!isAllowed || width === 0 || width > 0xffff)) fail(type, `cannot be ${width} bits wide`);
    if (type.literal(1) > 1) fail(type, "needs a signedness of 0 or 1");
    const isLimited =
      width === 8
        ? !capabilities.has(Capability.Int8) && !capabilities.has(Capability.DotProductInput4x8Bit)
        : width === 16 && !capabilities.has(Capability.Int16);
    return Trait.IntScalar | shape(1, width) | (type.literal(1) ? Trait.Signed : 0) | this.storageOnlyIf(isLimited);
  }

  private floatTraits(type: Instruction): number {
    const width = type.literal(0);
    const isIeee = type.literals.length === 1;
    if (isIeee ? width !== 16 && width !== 32 && width !== 64 : width === 0 || width > 16) {
      fail(type, `cannot be ${width} bits wide`);
    }
    const isLimited = isIeee && width === 16 && !this.capabilities.has(Capability.Float16);
    return Trait.FloatScalar | shape(1, width) | this.storageOnlyIf(isLimited);
  }

  private storageOnlyIf(isLimited: boolean): number {
    return isLimited && this.capabilities.has(Capability.Shader) ? Trait.StorageOnly : 0;
  }

  private vectorTraits(type: Instruction): number {
    const lanes = type.literal(0);
    const isLong = this.capabilities.has(Capability.LongVectorEXT) || this.capabilities.has(Capability.VectorAnyINTEL);
    if (lanes < 2 || lanes > LIMITS.instructionWords || (!isLong && lanes > 4 && lanes !== 8 && lanes !== 16)) {
      fail(type, `cannot have ${lanes} lanes`);
    }
    const component = part(type, 0, Trait.Scalar | Trait.Pointer, "a scalar type");
    // Lane counts too great for the traits to hold are told apart only where types must be the same.
    return component.slot & Trait.Pointer
      ? Trait.IntVector | shape(Math.min(lanes, 0x1f), 0)
      : lanesOf(component, lanes);
  }

  private aggregateTraits(type: Instruction, distinctParts: number, levels: number): number {
    let traits = 0;
    let depth = 0;
    for (let i = 0; i < distinctParts; i++) {
      const member = part(type, i, Trait.Data, "a type of data");
      traits |= member.slot & Trait.StorageOnly;
      if (member.slot & (Trait.Struct | Trait.Array)) depth = Math.max(depth, this.structDepths.get(member) ?? 0);
    }
    expectAtMost(type, depth + levels, LIMITS.structDepth, "levels of structs");
    this.structDepths.set(type, depth + levels);
    return traits;
  }
}

/** An operand that must be a type with one of these traits, or any type for none. */
function part(type: Instruction, index: number, anyOf: number, description: string): Instruction {
  const operand = type.arg(index);
  if (!isType(operand) || (anyOf !== 0 && !(operand.slot & anyOf))) {
    fail(type, `needs %${operand.id} to be ${description}`);
  }
  return operand;
}

function lanesOf({ slot }: Instruction, lanes: number): number {
  const kept = slot & (WIDTH | Trait.Signed | Trait.StorageOnly);
  return ((slot & Trait.Scalar) << SCALAR_TO_VECTOR) | kept | shape(Math.min(lanes, 0x1f), 0);
}

function matrixTraits(type: Instruction): number {
  const column = part(type, 0, Trait.FloatVector, "a float vector type");
  if (column.op !== Op.TypeVector || type.literal(0) < 2 || type.literal(0) > 4) {
    fail(type, "needs two to four columns of a fixed size");
  }
  return Trait.Matrix | (column.slot & Trait.StorageOnly);
}

function checkLength(type: Instruction): void {
  const length = type.arg1;
  if (
    length.type === null ||
    !(traitsOf(length) & Trait.IntScalar) ||
    length.op === Op.Undef ||
    length.op === Op.Function
  ) {
    fail(type, `needs its length %${length.id} to be an integer constant`);
  }
  const bits = scalarBits(length);
  if (bits === undefined) return;
  const isNegative = traitsOf(length) & Trait.Signed && (length.literals.at(-1) ?? 0) >= 0x80000000;
  if (isNegative || Number(bits) === 0) fail(type, `needs its length %${length.id} to be at least 1`);
}
