import { type Annotation, Decoration, instructionsOf, type Module, Op } from "@spirvana/ir";
import { isNonSemanticSet } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { dropDecorations } from "../annotations.js";
import { dropInstructionSets } from "./instruction-sets.js";

/** Removes the `NonSemantic` sets and the decorations that only HLSL reflection reads, with their extensions. */
export const stripNonSemantic: ModulePass = modulePass("strip-nonsemantic", (module: Module): boolean => {
  let changed = dropInstructionSets(module, isNonSemanticSet);
  let hasStrings = false;
  for (const inst of instructionsOf(module)) {
    changed = dropDecorations(inst, isReflection) || changed;
    hasStrings ||= inst.decorations.some(isString);
  }
  const extensions = ["SPV_GOOGLE_user_type", "SPV_KHR_non_semantic_info"];
  // Before SPIR-V 1.4, either of these allows string decorations of any kind.
  if (!hasStrings || module.version >= 0x10400) {
    extensions.push("SPV_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_decorate_string");
  }
  for (const extension of extensions) changed = module.extensions.delete(extension) || changed;
  return changed;
});

function isReflection({ kind }: Annotation): boolean {
  return kind === Decoration.UserSemantic || kind === Decoration.UserTypeGOOGLE || kind === Decoration.CounterBuffer;
}

function isString({ op }: Annotation): boolean {
  return op === Op.DecorateString || op === Op.MemberDecorateString;
}
