import { type Instruction, Op } from "@spirvana/ir";
import type { FlagDefinition } from "../flags/flag.js";
import type { Pass } from "../runner/pass.js";
import { amdToKhronos } from "./amd/to-khronos.js";
import { trimCapabilities } from "./capabilities/trim.js";
import { copyChainArguments } from "./control/call-arguments.js";
import { removeDontInline } from "./control/hints.js";
import { modifyMaximalReconvergence } from "./control/reconvergence.js";
import { breakAtUnreachable } from "./control/unreachable-in-loops.js";
import { wrapKill } from "./control/wrap-kill.js";
import { fixForwardReferences } from "./hlsl/forward-references.js";
import { fixInterpolants } from "./hlsl/interpolants.js";
import { legalizeHlsl } from "./hlsl/legalize.js";
import { fixStorageClasses } from "./hlsl/storage-classes.js";
import { canonicalizeIds } from "./ids/canonicalize.js";
import { eliminateDeadMembers } from "./interface/dead-members.js";
import { trimVertexInputs } from "./interface/input-components.js";
import { removeUnusedInterfaceVariables } from "./interface/unused-variables.js";
import { packStruct } from "./layout/pack-struct.js";
import { spreadVolatile } from "./memory-model/spread-volatile.js";
import { upgradeMemoryModel } from "./memory-model/upgrade.js";
import { relaxFloats } from "./precision/relax.js";
import { convertRelaxedToHalf } from "./precision/to-half.js";
import { resolveBindingConflicts, switchDescriptorSet } from "./resources/bindings.js";
import { combineSamplers } from "./resources/combine-samplers.js";
import { flattenDescriptorArrays } from "./resources/flatten-arrays.js";
import { splitDescriptors } from "./resources/split-descriptors.js";
import { splitCombinedSamplers } from "./resources/split-samplers.js";
import { switchOnDescriptorIndex } from "./resources/switch-on-index.js";
import { clampIndices } from "./robustness/clamp-indices.js";
import { replaceInvalidOpcodes } from "./robustness/invalid-opcodes.js";
import { freezeSpecConstants, setSpecDefaults } from "./specialization/defaults.js";
import { foldSpecOps } from "./specialization/fold-spec-ops.js";
import { stripDebug } from "./strip/debug.js";
import { stripNonSemantic } from "./strip/non-semantic.js";

function transforms(flag: string, description: string, ...passes: Pass[]): FlagDefinition {
  return { flag, kind: "transforms", description, passes: (): Pass[] => passes };
}

function takes(flag: string, value: string, description: string, pass: (value: string) => Pass): FlagDefinition {
  return { flag, kind: "transforms", description, value, passes: (given: string): Pass[] => [pass(given)] };
}

function splits(name: string, what: string, ...kinds: Op[]): FlagDefinition {
  const pass = splitDescriptors(name, ({ op }: Instruction): boolean => kinds.includes(op));
  return transforms(`--${name}`, `Give each used descriptor in ${what} its own binding`, pass);
}

/** The flags that change a module on purpose. */
export const TRANSFORMING_FLAGS: readonly FlagDefinition[] = [
  transforms("--strip-debug", "Remove names, sources, lines and debug information", stripDebug),
  transforms("--strip-nonsemantic", "Remove non-semantic instructions and HLSL reflection", stripNonSemantic),
  transforms("--strip-reflect", "The same as --strip-nonsemantic", stripNonSemantic),
  transforms("--flatten-decorations", "Replace decoration groups by plain decorations, as every run does"),
  transforms("--canonicalize-ids", "Number ids by content, so that modules compress better together", canonicalizeIds),

  takes(
    "--set-spec-const-default-value",
    '"ID:VALUE ..."',
    "Set the defaults of specialization constants",
    setSpecDefaults,
  ),
  transforms("--freeze-spec-const", "Fix every specialization constant at its default", freezeSpecConstants),
  transforms(
    "--fold-spec-const-op-composite",
    "Compute specialization constants that have fixed operands",
    foldSpecOps,
  ),

  transforms(
    "--split-combined-image-sampler",
    "Split combined image samplers into images and samplers",
    splitCombinedSamplers,
  ),
  transforms(
    "--resolve-binding-conflicts",
    "Raise bindings until an entry point uses none twice",
    resolveBindingConflicts,
  ),
  splits("descriptor-scalar-replacement", "an array or struct", Op.TypeArray, Op.TypeStruct),
  splits("descriptor-array-scalar-replacement", "an array", Op.TypeArray),
  splits("descriptor-composite-scalar-replacement", "a struct", Op.TypeStruct),
  transforms(
    "--replace-desc-array-access-using-var-index",
    "Replace a variable index into a descriptor array by a switch",
    switchOnDescriptorIndex("replace-desc-array-access-using-var-index", (): boolean => true),
  ),
  transforms("--legalize-multidim-array", "Give arrays of descriptors one dimension", flattenDescriptorArrays),
  takes("--switch-descriptorset", "FROM:TO", "Move a descriptor set's resources to another", switchDescriptorSet),

  transforms("--relax-float-ops", "Mark operations on 32-bit floats RelaxedPrecision", relaxFloats),
  transforms("--convert-relaxed-to-half", "Compute RelaxedPrecision arithmetic in 16-bit floats", convertRelaxedToHalf),

  transforms("--trim-capabilities", "Remove capabilities and extensions that are not used", trimCapabilities),
  transforms(
    "--remove-unused-interface-variables",
    "List in each entry point only the variables that it uses",
    removeUnusedInterfaceVariables,
  ),
  transforms(
    "--eliminate-dead-input-components",
    "Cut the unread ends off vertex input arrays and structs",
    trimVertexInputs,
  ),
  transforms(
    "--eliminate-dead-members",
    "Remove unused members of uniform blocks and private structs",
    eliminateDeadMembers,
  ),

  transforms("--wrap-opkill", "Move OpKill out of functions that a continue construct calls", wrapKill),
  transforms("--remove-dont-inline", "Remove DontInline from functions", removeDontInline),
  transforms("--workaround-1209", "Replace OpUnreachable in a loop by a break", breakAtUnreachable),
  transforms("--spread-volatile-semantics", "Make built-in inputs that can change volatile", spreadVolatile),
  transforms("--upgrade-memory-model", "Move from the GLSL450 to the Vulkan memory model", upgradeMemoryModel),
  takes(
    "--modify-maximal-reconvergence",
    "add|remove",
    "Add or remove the mode MaximallyReconvergesKHR",
    modifyMaximalReconvergence,
  ),

  {
    flag: "--legalize-hlsl",
    kind: "transforms",
    description: "Make an HLSL front end's output legal for Vulkan; implies --before-hlsl-legalization",
    passes: legalizeHlsl,
  },
  transforms("--fix-storage-class", "Give pointers the storage class of their variable", fixStorageClasses),
  transforms("--interpolate-fixup", "Give interpolation functions a pointer to their input", fixInterpolants),
  transforms("--fix-func-call-param", "Pass a copy where a call is given part of a local variable", copyChainArguments),
  transforms(
    "--fix-opextinst-opcodes",
    "Use OpExtInstWithForwardRefsKHR just where it is needed",
    fixForwardReferences,
  ),

  transforms("--amd-ext-to-khr", "Replace AMD's ballot, GCN and three-operand instructions by Khronos's", amdToKhronos),
  takes(
    "--convert-to-sampled-image",
    '"SET:BINDING ..."',
    "Make combined image samplers of the images at these bindings",
    combineSamplers,
  ),
  transforms("--graphics-robust-access", "Clamp every index into an array, a matrix or a vector", clampIndices),
  transforms(
    "--replace-invalid-opcode",
    "Remove derivatives and barriers from stages that forbid them",
    replaceInvalidOpcodes,
  ),
  takes("--struct-packing", "NAME:RULE", "Lay out a struct by std140, std430, hlslCbuffer or scalar", packStruct),
];
