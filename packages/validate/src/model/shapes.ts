import {
  AddressingModel,
  constantIndex,
  type Instruction,
  isArrayType,
  isPointerType,
  laneCount,
  type Module,
  Op,
  opName,
  partCount,
  type StorageClass,
} from "@spirvana/ir";
import { listed } from "../findings/wording.js";
import { storageName } from "./queries.js";

// The words in which the tables of rules say what a type must be.

export interface Shape {
  /** A noun without its article. */
  readonly name: string;
  /** Whether a value of this shape must also be a constant. */
  readonly isConstant: boolean;
  fits(type: Instruction, module: Module): boolean;
}

export function shape(name: string, fits: Shape["fits"]): Shape {
  return { name, isConstant: false, fits };
}

export function described({ name, isConstant }: Shape): string {
  const noun = isConstant ? `constant ${name}` : name;
  return `${/^([aeiou]|8)/i.test(noun) ? "an" : "a"} ${noun}`;
}

export function declaredBy(op: Op): Shape {
  return shape(opName(op), (type): boolean => type.op === op);
}

export function integer(width: number): Shape {
  return shape(`${width}-bit integer`, (type): boolean => type.op === Op.TypeInt && type.literal(0) === width);
}

export function unsigned(base: Shape): Shape {
  return shape(`unsigned ${base.name}`, (type, module): boolean => base.fits(type, module) && type.literal(1) === 0);
}

/** A float of IEEE 754's encoding. */
export function ieee(width: number): Shape {
  return shape(
    `${width}-bit float`,
    ({ op, literals }): boolean => op === Op.TypeFloat && literals[0] === width && literals.length === 1,
  );
}

export function either(...choices: Shape[]): Shape {
  return shape(listed(choices.map(({ name }): string => name)), (type, module): boolean =>
    choices.some((choice): boolean => choice.fits(type, module)),
  );
}

export function constant(base: Shape): Shape {
  return { name: base.name, isConstant: true, fits: base.fits };
}

/** The lanes of a vector type of either kind, or `undefined` if a specialization constant gives them. */
export function lanesOf(type: Instruction): number | undefined {
  return type.op === Op.TypeVectorIdEXT ? constantIndex(type.arg1) : laneCount(type);
}

export function isVector({ op }: Instruction): boolean {
  return op === Op.TypeVector || op === Op.TypeVectorIdEXT;
}

export function isCooperativeMatrix({ op }: Instruction): boolean {
  return op === Op.TypeCooperativeMatrixKHR || op === Op.TypeCooperativeMatrixNV;
}

/** The scalar that a vector or a cooperative matrix is made of. Any other type is its own. */
export function componentOf(type: Instruction): Instruction {
  return isVector(type) || isCooperativeMatrix(type) ? type.arg0 : type;
}

/** A vector with one of these numbers of lanes, or any number if none is given. */
export function vector(lane: Shape, ...counts: number[]): Shape {
  const name = `${counts.length === 0 ? "" : `${listed(counts)}-lane `}${lane.name} vector`;
  return shape(name, (type, module): boolean => {
    if (!isVector(type) || !lane.fits(type.arg0, module)) return false;
    const lanes = lanesOf(type);
    return counts.length === 0 || lanes === undefined || counts.includes(lanes);
  });
}

/** A scalar, or a vector of them. */
export function lanes(lane: Shape): Shape {
  return shape(`${lane.name} or a vector of them`, (type, module): boolean =>
    lane.fits(isVector(type) ? type.arg0 : type, module),
  );
}

export function matrix(column: Shape, columns: number): Shape {
  return shape(
    `matrix of ${columns} ${column.name}s`,
    (type, module): boolean =>
      type.op === Op.TypeMatrix && type.literal(0) === columns && column.fits(type.arg0, module),
  );
}

export function array(element: Shape, length?: number): Shape {
  return shape(
    `array of ${length === undefined ? "" : `${length} `}${element.name}s`,
    (type, module): boolean =>
      isArrayType(type) &&
      element.fits(type.arg0, module) &&
      (length === undefined || (type.op === Op.TypeArray && (partCount(type) ?? length) === length)),
  );
}

/** A pointer into one of these storage classes, or any if none is given. An untyped one may point at anything. */
export function pointer(pointee: Shape, ...classes: StorageClass[]): Shape {
  const target = pointee === anything ? "" : ` to ${described(pointee)}`;
  return shape(
    `pointer${target}${classes.length === 0 ? "" : ` in ${listed(classes.map(storageName))} storage`}`,
    (type, module): boolean =>
      isPointerType(type) &&
      (classes.length === 0 || classes.includes(type.literal(0))) &&
      (type.op !== Op.TypePointer || pointee.fits(type.arg0, module)),
  );
}

export const anything: Shape = shape("value", (): boolean => true);
export const nothing: Shape = shape("void", ({ op }): boolean => op === Op.TypeVoid);
export const bool: Shape = shape("boolean", ({ op }): boolean => op === Op.TypeBool);
export const int: Shape = shape("integer", ({ op }): boolean => op === Op.TypeInt);
export const float: Shape = shape("float", ({ op }): boolean => op === Op.TypeFloat);
export const number: Shape = shape("number", ({ op }): boolean => op === Op.TypeInt || op === Op.TypeFloat);
export const i32: Shape = integer(32);
export const u32: Shape = unsigned(i32);
export const f16: Shape = ieee(16);
export const f32: Shape = ieee(32);
export const i32or64: Shape = either(i32, integer(64));
export const float3: Shape = vector(f32, 3);
export const transform: Shape = matrix(float3, 4);
/** OpenCL's `size_t`. */
export const size: Shape = shape(
  "integer as wide as a physical address",
  (type, { addressingModel }): boolean =>
    type.op === Op.TypeInt &&
    addressingModel !== AddressingModel.Logical &&
    type.literal(0) === (addressingModel === AddressingModel.Physical32 ? 32 : 64),
);
