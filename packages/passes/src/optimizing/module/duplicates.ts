import { type Annotation, type Instruction, instructionsOf, type Module, Op, WHOLE } from "@spirvana/ir";
import { spellAnnotation } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { mergeGlobals } from "../../shared/duplicates.js";

/**
 * Merges types, constants and imports that are declared twice, and drops their repeated decorations.
 *
 * Two declarations are the same if their operands, decorations and names are, so neither layout nor reflection can tell
 * them apart; a constant without a name also merges with one that has. Interface blocks stay apart, as do structs
 * in arrays of different strides and specialization constants, whose defaults are not their values. One walk in the order
 * of declaration.
 */
export const mergeDuplicates: ModulePass = modulePass("merge-duplicates", (module: Module): boolean => {
  const hadRepeats = dropRepeatsAmong(module.globals);
  return mergeGlobals(module, (): boolean => true) || hadRepeats;
});

/** Drops repeated decorations inside functions too, where they are too rare to be worth a walk in every run. */
export const dropRepeatedDecorations: ModulePass = modulePass("drop-repeated-decorations", (module: Module): boolean =>
  dropRepeatsAmong(instructionsOf(module)),
);

/** The part of `mergeDuplicates` that is about constants. */
export const mergeConstants: ModulePass = modulePass("merge-constants", (module: Module): boolean =>
  // A type may be the same as another once its dimensions are, and few types may be declared twice.
  mergeGlobals(module, ({ op, type }: Instruction): boolean => type !== null || op >= Op.TypeFunction),
);

function dropRepeatsAmong(instructions: readonly Instruction[]): boolean {
  let changed = false;
  for (let i = 0; i < instructions.length; i++) {
    const inst = instructions[i] as Instruction;
    if (inst.decorations.length < 2 || !mayRepeat(inst.decorations)) continue;
    const distinct = new Map(
      inst.decorations.map((annotation): [string, Annotation] => [spellAnnotation(annotation), annotation]),
    );
    changed ||= distinct.size !== inst.decorations.length;
    inst.decorations = [...distinct.values()];
  }
  return changed;
}

/** A quick test that is nearly always false for what compilers write: each member in turn, each kind once. */
function mayRepeat(decorations: readonly Annotation[]): boolean {
  let wholeKinds = 0;
  let memberKinds = 0;
  let last = WHOLE;
  for (let i = 0; i < decorations.length; i++) {
    const { member, kind } = decorations[i] as Annotation;
    // Kinds that share a bit only cost the exact comparison.
    const bit = 1 << (kind % 31);
    if (member === WHOLE) {
      if (wholeKinds & bit) return true;
      wholeKinds |= bit;
    } else {
      if (member < last || (member === last && memberKinds & bit)) return true;
      memberKinds = member === last ? memberKinds | bit : bit;
      last = member;
    }
  }
  return false;
}
