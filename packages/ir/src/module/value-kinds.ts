import { AddressingModel, Capability, Op, StorageClass } from "../grammar/generated/enums.js";
import type { Instruction } from "./instruction.js";
import type { Module } from "./module.js";
import { containsType, isPointerType, scalarOf } from "./types.js";

/**
 * Whether values of this type are ordinary data, which constants, `OpUndef`, phis, selects and composites may hold.
 * Images, samplers and logical pointers are not, nor are 8- and 16-bit numbers that are enabled for storage alone.
 */
export function isPlainData(module: Module, type: Instruction): boolean {
  const scalar = scalarOf(type);
  return scalar.argCount === 0 ? isPlainPart(module, scalar) : hasOnlyPlainParts(module, type);
}

function hasOnlyPlainParts(module: Module, type: Instruction): boolean {
  return !containsType(type, (part: Instruction): boolean => !isPlainPart(module, part));
}

function isPlainPart(module: Module, type: Instruction): boolean {
  const { capabilities } = module;
  switch (type.op) {
    case Op.TypeInt:
      return type.literal(0) >= 32 || capabilities.enables(type.literal(0) === 8 ? Capability.Int8 : Capability.Int16);
    case Op.TypeFloat:
      return type.literal(0) >= 32 || type.literals.length > 1 || capabilities.enables(Capability.Float16);
    case Op.TypeBool:
    case Op.TypeVector:
    case Op.TypeMatrix:
    case Op.TypeArray:
    case Op.TypeStruct:
    case Op.TypeVectorIdEXT:
    case Op.TypeCooperativeMatrixKHR:
    case Op.TypeCooperativeMatrixNV:
      return true;
    default:
      return isPointerType(type) && isPhysical(module, type.literal(0));
  }
}

function isPhysical({ addressingModel }: Module, storage: StorageClass): boolean {
  return (
    storage === StorageClass.PhysicalStorageBuffer ||
    addressingModel === AddressingModel.Physical32 ||
    addressingModel === AddressingModel.Physical64
  );
}
