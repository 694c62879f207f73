import { Capability, Op } from "../grammar/generated/enums.js";
import { LIMITS } from "../limits.js";
import type { Capabilities } from "../module/capabilities.js";
import { scalarBits } from "../module/constant-values.js";
import type { Instruction } from "../module/instruction.js";
import { expectAtMost, fail } from "../module/signatures/failure.js";
import { learnTraits, Trait, traitsOf, typeTraits } from "../module/signatures/traits.js";
import { OpClass } from "../opcodes/classes.js";
import { isOp } from "../opcodes/table.js";
import type { InstructionChecker } from "./instruction-checker.js";

/** Checks a module's type declarations in their order, and notes those that are enabled for storage alone. */
export class TypeChecker {
  private readonly capabilities: Capabilities;
  private readonly isShader: boolean;
  private readonly storageOnly: Set<Instruction>;
  private readonly shapesSeen = new Set<number>();
  private readonly structDepths = new Map<Instruction, number>();

  constructor({ module, storageOnly }: InstructionChecker) {
    this.capabilities = module.capabilities;
    this.isShader = module.isStructured;
    this.storageOnly = storageOnly;
  }

  /** The type's operands must have been checked, or be pointers that were declared forward. */
  check(type: Instruction): void {
    this.checkOperands(type);
    learnTraits(type);
    if (this.isStorageOnly(type)) this.storageOnly.add(type);
    if (type.op > Op.TypeMatrix) return;
    const detail = type.argCount === 0 ? (type.literals.length > 1 ? type.literal(1) + 1 : 0) : type.arg0.id;
    const key = (detail * 0x10000 + (type.literals.length > 0 ? type.literal(0) : 0)) * 0x20 + type.op;
    if (this.shapesSeen.has(key)) fail(type, "repeats an earlier type");
    this.shapesSeen.add(key);
  }

  private checkOperands(type: Instruction): void {
    switch (type.op) {
      case Op.TypeInt:
        this.checkInt(type);
        break;
      case Op.TypeFloat:
        checkFloat(type);
        break;
      case Op.TypeVector:
        this.checkVector(type);
        break;
      case Op.TypeMatrix:
        checkMatrix(type);
        break;
      case Op.TypeVectorIdEXT:
      case Op.TypeCooperativeMatrixKHR:
      case Op.TypeCooperativeMatrixNV:
        part(type, 0, Trait.Scalar, "a scalar type");
        break;
      case Op.TypeArray:
      case Op.TypeRuntimeArray:
      case Op.TypeNodePayloadArrayAMDX:
        if (type.op === Op.TypeArray) checkLength(type);
        this.checkAggregate(type, 1, 0);
        break;
      case Op.TypeStruct:
        if (!this.capabilities.has(Capability.LongCompositesINTEL)) {
          expectAtMost(type, type.argCount, LIMITS.structMembers, "members");
        }
        this.checkAggregate(type, type.argCount, 1);
        break;
      case Op.TypePointer:
        part(type, 0, 0, "a type");
        break;
      case Op.TypeFunction:
        expectAtMost(type, type.argCount - 1, LIMITS.parameters, "parameters");
        if (part(type, 0, 0, "a type").op === Op.TypeFunction) fail(type, "cannot return a function");
        for (let i = 1; i < type.argCount; i++) part(type, i, Trait.Data, "a type of data");
        break;
      case Op.TypeImage:
        if (type.arg0.op !== Op.TypeVoid) part(type, 0, Trait.IntScalar | Trait.FloatScalar, "a number type or void");
        break;
      case Op.TypeSampledImage:
        part(type, 0, Trait.Image, "an image type");
        break;
    }
  }

  private checkInt(type: Instruction): void {
    const { capabilities } = this;
    const width = type.literal(0);
    const isUsual = width === 8 || width === 16 || width === 32 || width === 64;
    const isAllowed =
      capabilities.has(Capability.ArbitraryPrecisionIntegersALTERA) ||
      (width === 4 && capabilities.has(Capability.Int4TypeINTEL));
    if (!isUsual && (!isAllowed || width === 0 || width > 0xffff)) fail(type, `cannot be ${width} bits wide`);
    if (type.literal(1) > 1) fail(type, "needs a signedness of 0 or 1");
  }

  private checkVector(type: Instruction): void {
    const lanes = type.literal(0);
    const isLong = this.capabilities.has(Capability.LongVectorEXT) || this.capabilities.has(Capability.VectorAnyINTEL);
    if (lanes < 2 || lanes > LIMITS.instructionWords || (!isLong && lanes > 4 && lanes !== 8 && lanes !== 16)) {
      fail(type, `cannot have ${lanes} lanes`);
    }
    part(type, 0, Trait.Scalar | Trait.Pointer, "a scalar type");
  }

  private checkAggregate(type: Instruction, distinctParts: number, levels: number): void {
    let depth = 0;
    for (let i = 0; i < distinctParts; i++) {
      const member = part(type, i, Trait.Data, "a type of data");
      if (typeTraits(member) & (Trait.Struct | Trait.Array))
        depth = Math.max(depth, this.structDepths.get(member) ?? 0);
    }
    expectAtMost(type, depth + levels, LIMITS.structDepth, "levels of structs");
    this.structDepths.set(type, depth + levels);
  }

  private isStorageOnly(type: Instruction): boolean {
    const { capabilities, storageOnly } = this;
    if (!this.isShader) return false;
    if (type.op === Op.TypeFloat) {
      return type.literals.length === 1 && type.literal(0) === 16 && !capabilities.enables(Capability.Float16);
    }
    if (type.op === Op.TypeInt) {
      if (type.literal(0) === 16) return !capabilities.enables(Capability.Int16);
      return type.literal(0) === 8 && !capabilities.enables(Capability.Int8);
    }
    if (storageOnly.size === 0 || !(typeTraits(type) & Trait.Composite)) return false;
    return type.someArg((member: Instruction): boolean => storageOnly.has(member));
  }
}

/** An operand that must be a type with one of these traits, or any type for none. */
function part(type: Instruction, index: number, anyOf: number, description: string): Instruction {
  const operand = type.arg(index);
  if (!isOp(operand.op, OpClass.Type) || (anyOf !== 0 && !(typeTraits(operand) & anyOf))) {
    fail(type, `needs %${operand.id} to be ${description}`);
  }
  return operand;
}

function checkFloat(type: Instruction): void {
  const width = type.literal(0);
  const isIeee = type.literals.length === 1;
  if (isIeee ? width !== 16 && width !== 32 && width !== 64 : width === 0 || width > 16) {
    fail(type, `cannot be ${width} bits wide`);
  }
}

function checkMatrix(type: Instruction): void {
  const column = part(type, 0, Trait.FloatVector, "a float vector type");
  if (column.op !== Op.TypeVector || type.literal(0) < 2 || type.literal(0) > 4) {
    fail(type, "needs two to four columns of a fixed size");
  }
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
