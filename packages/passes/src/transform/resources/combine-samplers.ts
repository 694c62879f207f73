import {
  builderBefore,
  Decoration,
  Dim,
  decorate,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isArrayType,
  type Module,
  Op,
  pointeeOf,
} from "@spirvana/ir";
import { innermostElement, settleGlobals } from "@spirvana/ir/internal";
import { OptionError } from "../../runner/options.js";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { refuse } from "../refusal.js";
import { bindingOf, resourcesOf, setOf } from "./descriptors.js";

/** An image type's `Sampled` operand for a storage image. */
const STORAGE: number = 2;

/**
 * Makes combined image samplers of the images at some bindings, given as `SET:BINDING ...`.
 *
 * Where such an image is sampled with the sampler of its own binding, the combined one is used, and that sampler goes
 * once nothing else needs it. Every other use gets the image back out.
 */
export function combineSamplers(value: string): ModulePass {
  const places = new Set(value.split(/\s+/).filter(Boolean).map(parsePlace));
  return modulePass("convert-to-sampled-image", (module: Module, context: PassContext): boolean => {
    const resources = resourcesOf(module);
    let changed = false;
    for (const place of places) {
      const here = resources.filter((resource: Instruction): boolean => placeOf(resource) === place);
      const holding = (op: Op): Instruction[] => here.filter((resource): boolean => heldType(resource).op === op);
      const [images, samplers] = [holding(Op.TypeImage).filter(takesSampler), holding(Op.TypeSampler)];
      if (images.length === 0 && holding(Op.TypeSampledImage).length === 0) {
        context.warn(`there is no image at ${place} that takes a sampler, so nothing is converted there`);
      }
      if (images.length === 0) continue;
      for (const image of images) convert(module, image, samplers);
      for (const sampler of samplers) removeIfUnread(module, sampler, context.options.preserveInterface === true);
      changed = true;
    }
    if (changed) settleGlobals(module);
    return changed;
  });
}

function parsePlace(word: string): string {
  const numbers = /^\d+:\d+$/.test(word) ? word.split(":").map(Number) : [Infinity];
  if (Math.max(...numbers) > 0xffffffff) throw new OptionError(`expected SET:BINDING, but found ${word}`);
  return numbers.join(":");
}

function placeOf(resource: Instruction): string {
  return `${setOf(resource)}:${bindingOf(resource)}`;
}

function heldType(resource: Instruction): Instruction {
  return innermostElement(pointeeOf(resource.valueType) ?? resource.valueType);
}

function takesSampler(image: Instruction): boolean {
  const [dim, , , , sampled] = heldType(image).literals;
  return sampled !== STORAGE && dim !== Dim.Buffer;
}

/** A variable, the pointers that are derived from it, and then whatever uses those. */
function derivedFrom(variable: Instruction): Instruction[] {
  const found = new Set([variable]);
  for (const inst of found) if (isPointerStep(inst)) for (const user of inst.users()) found.add(user);
  return [...found];
}

function isPointerStep(inst: Instruction): boolean {
  return inst.op === Op.Variable || inst.op === Op.CopyObject || isAccessChain(inst);
}

function convert(module: Module, variable: Instruction, samplers: readonly Instruction[]): void {
  for (const inst of derivedFrom(variable)) {
    const isImageLoad = inst.op === Op.Load && inst.valueType.op === Op.TypeImage;
    if (isPointerStep(inst)) inst.type = combinedType(module, inst.valueType);
    else if (isImageLoad) convertLoad(module, inst, samplers);
    else if (inst.op === Op.FunctionCall) refuse(inst, "is given an image that is to be combined: inline it first");
    else if (inst.op !== Op.ExtInst) refuse(inst, "uses an image in a way that a combined one cannot be used");
  }
}

/** The same pointer or array, but of sampled images. */
function combinedType(module: Module, type: Instruction): Instruction {
  const layers: Instruction[] = [];
  let image = type;
  for (; image.op === Op.TypePointer || isArrayType(image); image = image.arg0) layers.unshift(image);
  const wrap = (held: Instruction, layer: Instruction): Instruction =>
    module.intern(layer.op, null, [held, ...layer.args().slice(1)], layer.literals);
  return layers.reduce(wrap, module.intern(Op.TypeSampledImage, null, [image], []));
}

function convertLoad(module: Module, load: Instruction, samplers: readonly Instruction[]): void {
  const imageType = load.valueType;
  const uses = load.users().flatMap((user) => user.operands().filter(({ value }): boolean => value === load));
  load.type = combinedType(module, imageType);
  let image: Instruction | undefined;
  for (const use of uses) {
    const { user } = use;
    if (user.op === Op.SampledImage && user.type === load.type && isOwnSampler(user.arg1, load, samplers)) {
      if (hasDecoration(user, Decoration.NonUniform)) decorate(load, Decoration.NonUniform);
      user.replaceWith(load);
      continue;
    }
    image ??= builderBefore(load.next as Instruction).emitAs(imageType, Op.Image, [load]);
    image.decorations = load.decorations;
    use.set(image);
  }
}

/** Whether a sampler is loaded from the very descriptor that an image is. */
function isOwnSampler(sampler: Instruction, image: Instruction, samplers: readonly Instruction[]): boolean {
  if (sampler.op !== Op.Load) return false;
  const [variable, ...indices] = pathOf(sampler.arg0);
  const imageIndices = pathOf(image.arg0).slice(1);
  const isSame = indices.length === imageIndices.length && indices.every((index, at) => index === imageIndices[at]);
  return isSame && samplers.includes(variable as Instruction);
}

/** A pointer's variable, then its indices. */
function pathOf(pointer: Instruction): Instruction[] {
  const indices: Instruction[] = [];
  let base = pointer;
  for (; base.op === Op.CopyObject || isAccessChain(base); base = base.arg0) indices.unshift(...base.args().slice(1));
  return [base, ...indices];
}

function removeIfUnread(module: Module, sampler: Instruction, preserveInterface: boolean): void {
  for (const inst of derivedFrom(sampler).reverse()) {
    if (inst !== sampler && !inst.isUsed && (inst.op === Op.Load || isPointerStep(inst))) inst.remove();
  }
  const isListed = module.entryPoints.some((entry): boolean => entry.interface.includes(sampler));
  if (sampler.isUsed || (preserveInterface && isListed)) return;
  sampler.remove();
  for (const entry of module.entryPoints) entry.interface = entry.interface.filter(({ removed }): boolean => !removed);
}
