import { Decoration, FPEncoding, Op } from "../grammar/generated/enums.js";
import { opName } from "../grammar/instructions.js";
import { enumerantName } from "../grammar/operand-kinds.js";
import { decorationOf } from "../module/annotations.js";
import { constantIndex } from "../module/constant-values.js";
import type { Instruction } from "../module/instruction.js";
import { innermostElement, isArrayType, isSigned, laneCount, pointeeOf, scalarOf } from "../module/types.js";
import type { ArrayDimension, DataType, ElementType, Extent, ScalarName, StageSlot } from "./reflection.js";

const ENCODINGS: Readonly<Record<number, ScalarName>> = {
  [FPEncoding.BFloat16KHR]: "bfloat16",
  [FPEncoding.Float8E4M3EXT]: "float8e4m3",
  [FPEncoding.Float8E5M2EXT]: "float8e5m2",
};

/** Gives the first parameter of a decoration, or null if it is absent. */
export type DecorationReader = (kind: Decoration) => number | null;

export function decorationsOf(inst: Instruction): DecorationReader {
  return (kind: Decoration): number | null => decorationOf(inst, kind)?.literals[0] ?? null;
}

export function stageSlot(read: DecorationReader): StageSlot {
  const builtIn = read(Decoration.BuiltIn);
  return {
    location: read(Decoration.Location),
    component: read(Decoration.Component),
    builtIn: builtIn === null ? null : enumerantName("BuiltIn", builtIn),
  };
}

export function scalarName(type: Instruction): ScalarName {
  if (type.op === Op.TypeBool) return "bool";
  if (type.op === Op.TypeInt) return `${isSigned(type) ? "i" : "u"}${type.literal(0)}`;
  return ENCODINGS[type.literal(1)] ?? `f${type.literal(0)}`;
}

export function extentOf(constant: Instruction): Extent {
  if (constant.op !== Op.SpecConstant) return { value: constantIndex(constant) ?? null, specId: null };
  const [low = 0, high = 0] = constant.literals;
  return { value: high * 2 ** 32 + low, specId: decorationsOf(constant)(Decoration.SpecId) };
}

/** Describes a type. `indexOf` gives a struct its place in the table. */
export function dataType(type: Instruction, indexOf: (struct: Instruction) => number): DataType {
  const dimensions: ArrayDimension[] = [];
  for (let array = type; isArrayType(array); array = array.arg0) {
    const isRuntime = array.op === Op.TypeRuntimeArray;
    const length = isRuntime ? { value: null, specId: null } : extentOf(array.arg1);
    dimensions.push({ ...length, isRuntime, stride: decorationsOf(array)(Decoration.ArrayStride) });
  }
  return { ...elementType(innermostElement(type), indexOf), dimensions };
}

function elementType(type: Instruction, indexOf: (struct: Instruction) => number): ElementType {
  switch (type.op) {
    case Op.TypeBool:
    case Op.TypeInt:
    case Op.TypeFloat:
      return { kind: "scalar", scalar: scalarName(type) };
    case Op.TypeVector:
      return { kind: "vector", scalar: scalarName(scalarOf(type)), lanes: laneCount(type) };
    case Op.TypeMatrix: {
      const column = type.arg0;
      return {
        kind: "matrix",
        scalar: scalarName(scalarOf(column)),
        columns: type.literal(0),
        rows: laneCount(column),
      };
    }
    case Op.TypeStruct:
      return { kind: "struct", struct: indexOf(type) };
    case Op.TypePointer:
    case Op.TypeUntypedPointerKHR: {
      const pointee = pointeeOf(type);
      return { kind: "pointer", struct: pointee?.op === Op.TypeStruct ? indexOf(pointee) : null };
    }
    case Op.TypeSampledImage:
      return imageType(type.arg0);
    case Op.TypeImage:
      return imageType(type);
    default:
      return { kind: "opaque", opcode: opName(type.op) };
  }
}

function imageType(image: Instruction): ElementType {
  const [dim = 0, depth, arrayed, multisampled, , format = 0] = image.literals;
  return {
    kind: "image",
    dim: enumerantName("Dim", dim),
    format: enumerantName("ImageFormat", format),
    scalar: image.arg0.op === Op.TypeVoid ? null : scalarName(image.arg0),
    isDepth: depth === 1,
    isArrayed: arrayed === 1,
    isMultisampled: multisampled === 1,
  };
}
