import { Op, type StorageClass } from "../grammar/generated/enums.js";
import { constantIndex } from "./constant-values.js";
import type { Instruction } from "./instruction.js";
import { NONE } from "./lists.js";
import type { Module } from "./module.js";

/** Finds or declares types. Declaring one does not add the capability that it may need. */
export class Types {
  private readonly module: Module;

  constructor(module: Module) {
    this.module = module;
  }

  void(): Instruction {
    return this.module.intern(Op.TypeVoid, null, NONE, NONE);
  }

  bool(): Instruction {
    return this.module.intern(Op.TypeBool, null, NONE, NONE);
  }

  int(width: number, signed: boolean): Instruction {
    return this.module.intern(Op.TypeInt, null, NONE, [width, signed ? 1 : 0]);
  }

  float(width: number): Instruction {
    return this.module.intern(Op.TypeFloat, null, NONE, [width]);
  }

  /** A vector of `scalar`, or `scalar` itself for one lane. */
  vector(scalar: Instruction, lanes: number): Instruction {
    return lanes === 1 ? scalar : this.module.intern(Op.TypeVector, null, [scalar], [lanes]);
  }

  matrix(column: Instruction, columns: number): Instruction {
    return this.module.intern(Op.TypeMatrix, null, [column], [columns]);
  }

  /** A new array type, or a runtime array if it has no length. It is never shared, so it may be decorated. */
  array(element: Instruction, length?: number): Instruction {
    if (length === undefined) return this.declare(Op.TypeRuntimeArray, [element]);
    return this.declare(Op.TypeArray, [element, this.module.constants.of(this.int(32, false), length)]);
  }

  /** A new struct type. It is never shared, so it may be decorated. */
  struct(members: readonly Instruction[]): Instruction {
    return this.declare(Op.TypeStruct, members);
  }

  pointer(storage: StorageClass, pointee: Instruction): Instruction {
    return this.module.intern(Op.TypePointer, null, [pointee], [storage]);
  }

  function(result: Instruction, parameters: readonly Instruction[]): Instruction {
    return this.module.intern(Op.TypeFunction, null, [result, ...parameters], NONE);
  }

  private declare(op: Op, args: readonly Instruction[]): Instruction {
    return this.module.addGlobal(this.module.create(op, null, args));
  }
}

/** The lane type of a vector type; any other type is its own. */
export function scalarOf(type: Instruction): Instruction {
  return type.op === Op.TypeVector ? type.arg0 : type;
}

/** The lanes of a vector type, and 1 for any other type. */
export function laneCount(type: Instruction): number {
  return type.op === Op.TypeVector ? type.literal(0) : 1;
}

/** The bits in a number type or in each lane of a vector of them, and 0 for any other type. */
export function widthOf(type: Instruction): number {
  const scalar = scalarOf(type);
  return scalar.op === Op.TypeInt || scalar.op === Op.TypeFloat ? scalar.literal(0) : 0;
}

/** Whether this is a signed integer type or a vector of them. */
export function isSigned(type: Instruction): boolean {
  const scalar = scalarOf(type);
  return scalar.op === Op.TypeInt && scalar.literal(1) !== 0;
}

/** The type that a pointer type points at, or null for an untyped pointer or any other type. */
export function pointeeOf(type: Instruction): Instruction | null {
  return type.op === Op.TypePointer ? type.arg0 : null;
}

/** Whether this is a pointer type, typed or not. Its first literal is then its storage class. */
export function isPointerType(type: Instruction): boolean {
  return type.op === Op.TypePointer || type.op === Op.TypeUntypedPointerKHR;
}

/** Whether this is an array type, of fixed length or not. */
export function isArrayType({ op }: Instruction): boolean {
  return op === Op.TypeArray || op === Op.TypeRuntimeArray;
}

/** What an array of any number of dimensions holds. Any other type is its own. */
export function innermostElement(type: Instruction): Instruction {
  let element = type;
  while (isArrayType(element)) element = element.arg0;
  return element;
}

/** The members, elements, columns or lanes of a type; `undefined` if it has none or their number is not fixed. */
export function partCount(type: Instruction): number | undefined {
  switch (type.op) {
    case Op.TypeVector:
    case Op.TypeMatrix:
      return type.literal(0);
    case Op.TypeArray:
      return constantIndex(type.arg1);
    case Op.TypeStruct:
      return type.argCount;
    default:
      return undefined;
  }
}

/** The type of one part of a composite type. */
export function partType(type: Instruction, index: number): Instruction {
  return type.arg(type.op === Op.TypeStruct ? index : 0);
}

/** Whether `test` holds for a type or for any type that it is made of. Pointers are not followed. */
export function containsType(type: Instruction, test: (part: Instruction) => boolean): boolean {
  if (type.argCount === 0 || type.op === Op.TypePointer) return test(type);
  if (type.op === Op.TypeVector) return test(type) || test(type.arg0);
  const seen = new Set([type]);
  for (const current of seen) {
    if (test(current)) return true;
    if (current.op === Op.TypeStruct) for (const value of current.args()) seen.add(value);
    else if (current.argCount !== 0 && current.op !== Op.TypePointer) seen.add(current.arg0);
  }
  return false;
}

/** Whether this is the type of an image, a sampler or the two combined. */
export function isHandleType({ op }: Instruction): boolean {
  return op === Op.TypeImage || op === Op.TypeSampler || op === Op.TypeSampledImage;
}

/** Whether a value is a vector whose length an id gives, so that its lanes cannot be counted. */
export function hasUncountedLanes({ type }: Instruction): boolean {
  return type?.op === Op.TypeVectorIdEXT;
}
