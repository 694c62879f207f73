import { containsType, type Instruction, isAccessChain, Op, StorageClass, storageOf } from "@spirvana/ir";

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
      return isAccessChain(inst);
  }
}

/** Whether a type is or holds a logical pointer, an image, a sampler or an acceleration structure. */
export function holdsHandle(type: Instruction): boolean {
  return containsType(type, isHandleType);
}

function isHandleType({ op, literals }: Instruction): boolean {
  if (op === Op.TypePointer) return literals[0] !== StorageClass.PhysicalStorageBuffer;
  return (op >= Op.TypeImage && op <= Op.TypeSampledImage) || op === Op.TypeAccelerationStructureKHR;
}
