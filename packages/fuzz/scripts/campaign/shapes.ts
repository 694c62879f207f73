// Faults that change no value in the interpreter and pass spirv-val, but that drivers and translators trip over.
import {
  type Block,
  Decoration,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isOp,
  type Module,
  Op,
  OpClass,
  partCount,
  scalarOf,
} from "@spirvana/ir";
import { bodyInstructions } from "../../src/builder.js";

const isImage = ({ type }: Instruction): boolean => type?.op === Op.TypeImage || type?.op === Op.TypeSampledImage;

const readsImage = ({ op }: Instruction): boolean => isOp(op, OpClass.ReadsTexels);

function hasComputedDescriptor(image: Instruction): boolean {
  let source = image;
  while (isImage(source) && [Op.SampledImage, Op.Image, Op.CopyObject, Op.Load].includes(source.op))
    source = source.arg0;
  return isAccessChain(source) && source.args().some((index, at): boolean => at > 0 && index.block !== null);
}

function isLoadedElsewhere(value: Instruction, block: Block | null): boolean {
  return value.op === Op.Load && value.block !== block && (isImage(value) || value.valueType.op === Op.TypeSampler);
}

const SHAPES: readonly (readonly [name: string, isAt: (inst: Instruction) => boolean])[] = [
  [
    "a texture with a computed index that is not NonUniform",
    (inst) => readsImage(inst) && !hasDecoration(inst.arg0, Decoration.NonUniform) && hasComputedDescriptor(inst.arg0),
  ],
  [
    "an image or sampler that is loaded in one block and used in another",
    (inst) =>
      (readsImage(inst) || inst.op === Op.SampledImage) &&
      inst.someArg((value: Instruction): boolean => isLoadedElsewhere(value, inst.block)),
  ],
  ["a select of aggregates", (inst) => inst.op === Op.Select && partCount(scalarOf(inst.valueType)) !== undefined],
  ["a phi of an undefined value", (inst) => inst.op === Op.Phi && inst.someArg(({ op }): boolean => op === Op.Undef)],
  ["a switch with nothing but a default", (inst) => inst.op === Op.Switch && inst.literals.length === 0],
];

/** A shape that the second module has somewhere, and the first nowhere. No shader translator is given a kernel. */
export function newShape(before: Module, after: Module): string | undefined {
  if (!before.isStructured) return undefined;
  const body = bodyInstructions(after);
  return SHAPES.find(([, isAt]): boolean => body.some(isAt) && !bodyInstructions(before).some(isAt))?.[0];
}
