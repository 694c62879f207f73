import {
  type Builder,
  bodyOf,
  builderBefore,
  Capability,
  IllTypedEdit,
  type Instruction,
  type Module,
  Op,
  Scope,
} from "@spirvana/ir";
import { wordsToString } from "@spirvana/ir/internal";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { refuse } from "../refusal.js";
import { requireVersion } from "../versions.js";
import { ARITHMETIC, type Translation } from "./arithmetic.js";
import { CORE_GROUPS, SUBGROUPS } from "./subgroups.js";

const BALLOT: string = "SPV_AMD_shader_ballot";
/** Each is also the name of its set of instructions. */
const EXTENSIONS: readonly string[] = [BALLOT, "SPV_AMD_gcn_shader", "SPV_AMD_shader_trinary_minmax"];

/** Replaces the instructions of three of AMD's extensions by Khronos's, and removes the extensions. */
export const amdToKhronos: ModulePass = modulePass(
  "amd-ext-to-khr",
  (module: Module, context: PassContext): boolean => {
    const hasAmdGroups = module.isStructured && module.extensions.has(BALLOT);
    let changed = false;
    for (const inst of module.functions.flatMap(bodyOf)) {
      const onSubgroup = SUBGROUPS.get(inst.op) ?? (hasAmdGroups ? CORE_GROUPS.get(inst.op) : undefined);
      const translation = onSubgroup ?? (inst.op === Op.TimeAMD ? readClock : ARITHMETIC.get(inst.op));
      if (translation === undefined) continue;
      if (onSubgroup !== undefined) requireVersion(module, context, "a subgroup operation", 0x10300);
      translate(module, inst, translation);
      changed = true;
    }
    if (hasAmdGroups) module.capabilities.delete(Capability.Groups);
    for (const name of EXTENSIONS) changed = module.extensions.delete(name) || changed;
    const imports = module.imports.filter(({ literals }): boolean => EXTENSIONS.includes(wordsToString(literals)));
    for (const set of imports) set.remove();
    module.imports = module.imports.filter(({ removed }): boolean => !removed);
    return changed || imports.length !== 0;
  },
);

function translate(module: Module, inst: Instruction, translation: Translation): void {
  try {
    const value = translation(inst, builderBefore(inst), module);
    value.names = inst.names;
    if (inst.decorations.length !== 0) value.decorations = inst.decorations;
    inst.replaceWith(value);
  } catch (error) {
    // The verifier has no signatures for AMD's sets, so this is where their operands are first checked.
    if (error instanceof IllTypedEdit) refuse(inst, "has operands of types that its extension does not allow");
    throw error;
  }
}

function readClock(inst: Instruction, builder: Builder, module: Module): Instruction {
  module.capabilities.add(Capability.ShaderClockKHR);
  module.extensions.add("SPV_KHR_shader_clock");
  const scope = module.constants.scalar(module.types.int(32, false), Scope.Subgroup);
  return builder.emitAs(inst.valueType, Op.ReadClockKHR, [scope]);
}
