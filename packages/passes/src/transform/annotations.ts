import { type Annotation, Decoration, decorate, hasDecoration, type Instruction, nameOf, WHOLE } from "@spirvana/ir";
import { stringToWords } from "@spirvana/ir/internal";

/** Takes off the decorations that pass a test, those of members included, and says whether there were any. */
export function dropDecorations(inst: Instruction, test: (annotation: Annotation) => boolean): boolean {
  if (!inst.decorations.some(test)) return false;
  inst.decorations = inst.decorations.filter((annotation: Annotation): boolean => !test(annotation));
  return true;
}

/** Names a piece of `whole` after it, if that has a name. */
export function nameAfter(piece: Instruction, whole: Instruction, suffix: string): void {
  const name = nameOf(whole);
  piece.names = name === undefined ? null : { member: WHOLE, words: stringToWords(name + suffix), next: null };
}

export function isNonUniform(inst: Instruction): boolean {
  return hasDecoration(inst, Decoration.NonUniform);
}

/** Marks `inst` as `NonUniform` if any of those that it stands for is. */
export function inheritNonUniform(inst: Instruction, from: readonly Instruction[]): void {
  if (from.some(isNonUniform)) decorate(inst, Decoration.NonUniform);
}
