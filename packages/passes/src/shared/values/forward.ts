import { type Block, builderBefore, Decoration, hasDecoration, type Instruction, type Module, Op } from "@spirvana/ir";

/**
 * Replaces a load, a call or a phi by the value that it is known to give. `NonUniform` must stay on the very value that
 * an access consumes, so where that would be lost the instruction becomes a decorated copy.
 */
export function forwardValue(module: Module, inst: Instruction, value: Instruction): void {
  if (hasDecoration(inst, Decoration.NonUniform) && !hasDecoration(value, Decoration.NonUniform)) {
    const copy = builderBefore(inst.op === Op.Phi ? (inst.block as Block).firstOrdinary : inst).copy(value);
    copy.decorations = inst.decorations;
    inst.replaceWith(copy);
  } else inst.replaceWith(value);
  if (value.op === Op.SampledImage) keepBesideUsers(module, value);
}

/** An `OpSampledImage` must sit in the block that uses it, so each user elsewhere gets a copy. */
export function keepBesideUsers(module: Module, sampledImage: Instruction): void {
  for (const use of sampledImage.uses()) {
    const { user } = use;
    if (user.block !== sampledImage.block && user.op !== Op.Phi) {
      use.set((user.block as Block).insert(module.copy(sampledImage), user));
    }
  }
}
