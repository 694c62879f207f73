import {
  AddressingModel,
  Capability,
  Decoration,
  hasDecoration,
  type Instruction,
  isPointerType,
  type Module,
  Op,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { baseOf, containsType, innermostElement } from "@spirvana/ir/internal";

/** Whether an instruction only makes a pointer, image or sampler from others, so that repeating it changes nothing. */
export function derivesHandle(inst: Instruction): boolean {
  switch (inst.op) {
    case Op.Load:
      return storageOf(inst.arg0) === StorageClass.UniformConstant;
    case Op.CopyObject:
    case Op.CompositeExtract:
      return holdsHandle(inst.valueType);
    case Op.SampledImage:
    case Op.Image:
    case Op.ImageTexelPointer:
      return true;
    default:
      return baseOf(inst) !== null;
  }
}

/** Whether a type is or holds a logical pointer, an image, a sampler or an acceleration structure. */
export function holdsHandle(type: Instruction): boolean {
  return containsType(type, isHandleType);
}

/** Whether a type is or holds a handle that the module's capabilities do not let it store or choose at run time. */
export function holdsFixedHandle(module: Module, type: Instruction): boolean {
  return containsType(type, (part: Instruction): boolean => isHandleType(part) && !isVariableHandle(module, part));
}

/** The same, or a whole buffer: without full variable pointers, a choice must stay within one. */
export function cannotBeChosen(module: Module, type: Instruction): boolean {
  if (holdsFixedHandle(module, type)) return true;
  if (type.op !== Op.TypePointer || type.literal(0) !== StorageClass.StorageBuffer) return false;
  return (
    hasDecoration(innermostElement(type.arg0), Decoration.Block) &&
    !module.capabilities.has(Capability.VariablePointers)
  );
}

export function isHandleType(type: Instruction): boolean {
  const { op } = type;
  if (isPointerType(type)) return type.literal(0) !== StorageClass.PhysicalStorageBuffer;
  return (op >= Op.TypeImage && op <= Op.TypeSampledImage) || op === Op.TypeAccelerationStructureKHR;
}

function isVariableHandle({ capabilities, addressingModel, isStructured }: Module, type: Instruction): boolean {
  if (!isPointerType(type)) return !isStructured || capabilities.has(Capability.BindlessTextureNV);
  if (addressingModel === AddressingModel.Physical32 || addressingModel === AddressingModel.Physical64) return true;
  const storage = type.literal(0);
  if (capabilities.has(Capability.VariablePointers)) {
    return storage === StorageClass.StorageBuffer || storage === StorageClass.Workgroup;
  }
  return storage === StorageClass.StorageBuffer && capabilities.has(Capability.VariablePointersStorageBuffer);
}

/** Whether a pointer leads into memory that only its invocation has. */
export function isOwnMemory(pointer: Instruction): boolean {
  return storageOf(pointer) === StorageClass.Function || storageOf(pointer) === StorageClass.Private;
}
