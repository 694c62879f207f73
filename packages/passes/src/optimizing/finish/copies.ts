import { builderBefore, Decoration, decorate, hasDecoration, type Instruction } from "@spirvana/ir";

/** A copy before `anchor` that may stand wherever the value does. */
export function copyBefore(anchor: Instruction, value: Instruction): Instruction {
  const copy = builderBefore(anchor).copy(value);
  for (const kind of [Decoration.NonUniform, Decoration.RelaxedPrecision]) {
    if (hasDecoration(value, kind)) decorate(copy, kind);
  }
  return copy;
}
