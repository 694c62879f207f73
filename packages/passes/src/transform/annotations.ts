import { type Annotation, type Instruction, nameOf, stringToWords, WHOLE } from "@spirvana/ir";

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
