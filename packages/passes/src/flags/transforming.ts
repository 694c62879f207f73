import { foldSpecOps } from "../optimizing/module/fold-spec-ops.js";
import type { Pass } from "../runner/pass.js";
import {
  amdToKhronos,
  breakAtUnreachable,
  canonicalizeIds,
  clampIndices,
  combineSamplers,
  convertRelaxedToHalf,
  copyChainArguments,
  eliminateDeadMembers,
  fixForwardReferences,
  fixInterpolants,
  fixStorageClasses,
  flattenDescriptorArrays,
  freezeSpecConstants,
  keepEntryPoint,
  legalizeHlsl,
  modifyMaximalReconvergence,
  packStruct,
  relaxFloats,
  removeDontInline,
  removeUnusedInterfaceVariables,
  replaceInvalidOpcodes,
  resolveBindingConflicts,
  setSpecDefaults,
  splitCombinedSamplers,
  splitDescriptorArrays,
  splitDescriptorStructs,
  splitDescriptors,
  spreadVolatile,
  stripDebug,
  stripNonSemantic,
  switchDescriptorSet,
  switchOnDescriptorIndex,
  trimCapabilities,
  trimVertexInputs,
  upgradeMemoryModel,
  wrapKill,
} from "../transform/index.js";
import type { FlagDefinition } from "./flag.js";

function transforms(flag: string, description: string, ...passes: Pass[]): FlagDefinition {
  return { flag, kind: "transforms", description, passes: (): Pass[] => passes };
}

function takes(flag: string, value: string, description: string, pass: (value: string) => Pass): FlagDefinition {
  return { flag, kind: "transforms", description, value, passes: (given: string): Pass[] => [pass(given)] };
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
  transforms(
    "--descriptor-scalar-replacement",
    "Give each used descriptor in an array or struct its own binding",
    splitDescriptors,
  ),
  transforms(
    "--descriptor-array-scalar-replacement",
    "Give each used descriptor in an array its own binding",
    splitDescriptorArrays,
  ),
  transforms(
    "--descriptor-composite-scalar-replacement",
    "Give each used descriptor in a struct its own binding",
    splitDescriptorStructs,
  ),
  transforms(
    "--replace-desc-array-access-using-var-index",
    "Replace a variable index into a descriptor array by a switch",
    switchOnDescriptorIndex,
  ),
  transforms("--legalize-multidim-array", "Give arrays of descriptors one dimension", flattenDescriptorArrays),
  takes("--switch-descriptorset", "FROM:TO", "Move a descriptor set's resources to another", switchDescriptorSet),

  transforms("--relax-float-ops", "Mark operations on 32-bit floats RelaxedPrecision", relaxFloats),
  transforms("--convert-relaxed-to-half", "Compute RelaxedPrecision arithmetic in 16-bit floats", convertRelaxedToHalf),

  takes(
    "--entry-point",
    "NAME[@STAGE][:NEW]",
    "Keep one entry point, renamed if asked, and only what it needs",
    keepEntryPoint,
  ),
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
