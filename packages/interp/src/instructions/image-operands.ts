import { Dim, ImageOperands, type Instruction, Op } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Site } from "../machine/site.js";
import { type Datum, defined, Handle } from "../values/datum.js";
import { unsupported } from "../values/fault.js";

const WITHOUT_ID: number =
  ImageOperands.NonPrivateTexel |
  ImageOperands.VolatileTexel |
  ImageOperands.SignExtend |
  ImageOperands.ZeroExtend |
  ImageOperands.Nontemporal;

export function imageOf(value: Datum | undefined): Handle {
  const image = defined<Datum>(value, "an image");
  return image instanceof Handle ? image : unsupported("an image that is read from a heap is not supported");
}

/**
 * What each argument is for: minus its index for those that always come, and its bit of the image operands for the
 * others. A constant offset is an offset like any other.
 */
export function rolesOf({ inst }: Site): number[] {
  const optional: number[] = [];
  const mask = (inst.literals[0] ?? 0) & ~WITHOUT_ID;
  for (let bit = 1; bit <= mask; bit *= 2) {
    if (!(mask & bit)) continue;
    if (bit === ImageOperands.ConstOffset) optional.push(ImageOperands.Offset);
    else optional.push(bit === ImageOperands.Offsets ? ImageOperands.ConstOffsets : bit);
    if (bit === ImageOperands.Grad) optional.push(bit + 1);
  }
  return [...tabulate(inst.argCount - optional.length, (index: number): number => -index), ...optional];
}

export function hasOperand({ inst }: Site, operand: ImageOperands): boolean {
  return ((inst.literals[0] ?? 0) & operand) !== 0;
}

/** The coordinates that an image of this type has, the layer included. */
export function axesOf(imageType: Instruction): number {
  const [dim, , arrayed = 0] = imageType.literals;
  const flat = dim === Dim.Dim1D || dim === Dim.Buffer ? 1 : 2;
  return (dim === Dim.Dim3D || dim === Dim.Cube ? 3 : flat) + arrayed;
}

export function imageTypeOf(type: Instruction): Instruction {
  return type.op === Op.TypeSampledImage ? type.arg0 : type;
}
