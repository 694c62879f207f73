import { bodyOf, Capability, type Instruction, type Module, Op, StorageClass } from "@spirvana/ir";
import { simplifyFlow } from "../../control/simplify-flow.js";
import { unrollLoops } from "../../control/unroll.js";
import { deadCode } from "../../dead/dead-code.js";
import { deadGlobals } from "../../dead/dead-globals.js";
import { deadFunctions } from "../../functions/dead-functions.js";
import { inlineCalls } from "../../functions/inline.js";
import { privateToLocal } from "../../memory/private-to-local.js";
import { splitAggregates } from "../../memory/split-aggregates.js";
import type { PassContext } from "../../runner/context.js";
import { type ModulePass, modulePass, type Pass } from "../../runner/pass.js";
import { type Step, untilStable } from "../../runner/repeat.js";
import { propagateConstants } from "../../values/propagate-constants.js";
import { simplify } from "../../values/simplify.js";
import { wrapKill } from "../control/wrap-kill.js";
import { removeUnusedInterfaceVariables } from "../interface/unused-variables.js";
import { flattenDescriptorArrays } from "../resources/flatten-arrays.js";
import { holdsHandle } from "../resources/handles.js";
import { fixForwardReferences } from "./forward-references.js";
import { joinInterlocks } from "./interlocks.js";
import { fixInterpolants } from "./interpolants.js";
import { promoteHandles, skipDescriptorCopies } from "./locals.js";
import { sinkMergedHandles } from "./merged-handles.js";
import { fixStorageClasses } from "./storage-classes.js";

/**
 * The passes that make an HLSL front end's output legal for Vulkan.
 *
 * HLSL keeps resources in locals and structs and hands them around, where Vulkan wants each use to lead straight to a
 * descriptor. Inlining and promoting everything shows which one is meant, if the shader does not choose at run time.
 */
export function legalizeHlsl(): Pass[] {
  const round = [
    fixStorageClasses,
    splitAggregates(Infinity, false),
    promoteHandles,
    fixStorageClasses,
    simplify,
    sinkMergedHandles,
    skipDescriptorCopies,
    fixStorageClasses,
    deadCode,
    simplifyFlow,
    propagateConstants,
    unrollLoops({ marked: "all", shrinking: false }),
  ];
  const resolve = untilStable(
    "resolve-resources",
    16,
    round.map((pass): Step => ({ pass })),
  );
  return [
    deadFunctions,
    wrapKill,
    inlineCalls(),
    deadFunctions,
    privateToLocal,
    resolve,
    flattenDescriptorArrays,
    fixInterpolants,
    deadCode,
    deadFunctions,
    deadGlobals(),
    separateInterfaces,
    joinInterlocks,
    fixForwardReferences,
    warnOfLeftovers,
  ];
}

/** Front ends list a library's variables in all of its entry points. A lone shader keeps even its unwritten outputs. */
const separateInterfaces: ModulePass = modulePass(
  "separate-interfaces",
  (module: Module, context: PassContext): boolean =>
    module.entryPoints.length > 1 && context.run(removeUnusedInterfaceVariables),
);

const warnOfLeftovers: ModulePass = modulePass("check-legal", (module: Module, context: PassContext): boolean => {
  const hasVariablePointers = [
    Capability.VariablePointers,
    Capability.VariablePointersStorageBuffer,
    Capability.Addresses,
  ].some((capability: Capability): boolean => module.capabilities.has(capability));
  const isLeftover = ({ op, type, arg1 }: Instruction): boolean => {
    const held = op === Op.Store ? arg1.type : op === Op.Phi || op === Op.Select ? type : null;
    if (!held || !holdsHandle(held)) return false;
    return held.op !== Op.TypePointer || held.literal(0) === StorageClass.UniformConstant || !hasVariablePointers;
  };
  if (module.functions.flatMap(bodyOf).some(isLeftover)) {
    context.warn("a resource is still chosen at run time or kept in a variable, which Vulkan does not allow");
  }
  return false;
});
