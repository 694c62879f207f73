import { storageOf } from "../analysis/pointers.js";
import { Decoration, Dim, Op, StorageClass } from "../grammar/generated/enums.js";
import { type Annotation, hasDecoration } from "../module/annotations.js";
import type { Instruction } from "../module/instruction.js";
import type { Binding, DescriptorKind } from "./reflection.js";

/** The `Sampled` operand of an image that is read and written without a sampler. */
const WITHOUT_SAMPLER: number = 2;

/** `element` is the variable's type inside any arrays. */
export function descriptorKind(variable: Instruction, element: Instruction): DescriptorKind {
  const storage = storageOf(variable);
  if (storage === StorageClass.StorageBuffer) return "storageBuffer";
  if (storage === StorageClass.Uniform) {
    return hasDecoration(element, Decoration.BufferBlock) ? "storageBuffer" : "uniformBuffer";
  }
  switch (element.op) {
    case Op.TypeSampler:
      return "sampler";
    case Op.TypeSampledImage:
      return element.arg0.literal(0) === Dim.Buffer ? "uniformTexelBuffer" : "combinedImageSampler";
    case Op.TypeImage:
      return imageKind(element.literal(0), element.literal(4) === WITHOUT_SAMPLER);
    case Op.TypeAccelerationStructureKHR:
      return "accelerationStructure";
    default:
      return "other";
  }
}

function imageKind(dim: Dim, isStorage: boolean): DescriptorKind {
  if (dim === Dim.SubpassData) return "inputAttachment";
  if (dim === Dim.Buffer) return isStorage ? "storageTexelBuffer" : "uniformTexelBuffer";
  return isStorage ? "storageImage" : "sampledImage";
}

export function accessOf(variable: Instruction, element: Instruction, kind: DescriptorKind): Binding["access"] {
  // Compilers mark a buffer either on its variable or on each of its members.
  const isMarked = (mark: Decoration): boolean => {
    const marks = element.decorations.filter((annotation: Annotation): boolean => annotation.kind === mark);
    const members = new Set(marks.map(({ member }: Annotation): number => member));
    return hasDecoration(variable, mark) || (members.size !== 0 && members.size === element.argCount);
  };
  const writes = (kind.startsWith("storage") || kind === "other") && !isMarked(Decoration.NonWritable);
  if (isMarked(Decoration.NonReadable)) return writes ? "write" : "none";
  return writes ? "readWrite" : "read";
}
