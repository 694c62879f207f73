import type { Func, Module } from "@spirvana/ir";
import { simplifyFlow } from "../../optimizing/control/simplify-flow.js";
import { unroll } from "../../optimizing/control/unroll.js";
import { deadCode } from "../../optimizing/dead/dead-code.js";
import { deadGlobals } from "../../optimizing/dead/dead-globals.js";
import { deadFunctions } from "../../optimizing/functions/dead-functions.js";
import { aggregateSplitter } from "../../optimizing/memory/split-aggregates.js";
import { propagateConstants } from "../../optimizing/values/propagate-constants.js";
import { simplify } from "../../optimizing/values/simplify.js";
import { type FunctionPass, type ModulePass, modulePass, type Pass, type PassContext } from "../../runner/pass.js";
import { inRounds, type Step } from "../../runner/repeat.js";
import { copyChainArguments } from "../control/call-arguments.js";
import { wrapKill } from "../control/wrap-kill.js";
import { removeUnusedInterfaceVariables } from "../interface/unused-variables.js";
import { spreadVolatile } from "../memory-model/spread-volatile.js";
import { resolveAggregates } from "./aggregates.js";
import { inlineForLegality } from "./calls.js";
import { checkLegal } from "./check.js";
import { branchOnChoices } from "./choices.js";
import { flattenDescriptors } from "./descriptor-structs.js";
import { fixForwardReferences } from "./forward-references.js";
import { joinInterlocks } from "./interlocks.js";
import { chooseInterpolants, fixInterpolants } from "./interpolants.js";
import { switchOnLocalIndex } from "./local-arrays.js";
import { loadCopies, localizeStatics, promoteHandles, readOriginals } from "./locals.js";
import { straightenLoops } from "./loops.js";
import { sinkMergedHandles } from "./merged-handles.js";
import { spreadNonUniform } from "./non-uniform.js";
import { legalizeOffsets, unrollForOffsets } from "./offsets.js";
import { fixStorageClasses } from "./storage-classes.js";

/**
 * The passes that make an HLSL front end's output legal for Vulkan.
 *
 * HLSL keeps resources in locals and structs and hands them around, where Vulkan wants each use to lead straight to a
 * descriptor. Inlining and promoting everything shows which one is meant, and a branch settles what is left to run time.
 */
export function legalizeHlsl(): Pass[] {
  return [
    deadFunctions,
    wrapKill,
    inlineForLegality,
    deadFunctions,
    fixStorageClasses,
    loadCopies,
    localizeStatics,
    resolveResources(),
    legalizeOffsets,
    flattenDescriptors,
    spreadNonUniform,
    deadCode,
    deadFunctions,
    copyChainArguments,
    deadGlobals,
    separateInterfaces,
    spreadVolatile,
    joinInterlocks,
    fixForwardReferences,
    checkLegal,
  ];
}

/** Each level of a nest of loops, arrays or choices takes a round. */
const MOST_ROUNDS: number = 32;

/** These add code, so each waits until nothing before it has more to do. */
const LAST_RESORTS: readonly FunctionPass[] = [
  legalizeOffsets,
  unrollForOffsets,
  switchOnLocalIndex,
  chooseInterpolants,
  branchOnChoices,
];

function resolveResources(): FunctionPass {
  const steps = [
    fixStorageClasses,
    aggregateSplitter(Infinity, false),
    promoteHandles,
    resolveAggregates,
    fixStorageClasses,
    simplify,
    sinkMergedHandles,
    readOriginals,
    fixInterpolants,
    deadCode,
    simplifyFlow,
    propagateConstants,
  ];
  const settle = inRounds(
    "settle-resources",
    MOST_ROUNDS,
    steps.map((pass): Step => ({ pass })),
  );
  const runOn = (fn: Func, context: PassContext): boolean => {
    let changed = false;
    const run = (pass: FunctionPass): boolean => {
      const didChange = context.runOn(fn, pass);
      changed ||= didChange;
      return didChange;
    };
    for (let round = 0; round < MOST_ROUNDS; round++) {
      run(settle);
      // The simplifier must not come between these: it would again share pointers between a loop and what follows.
      const isStraightened = run(straightenLoops);
      if (isStraightened) run(sinkMergedHandles);
      if (run(unroll)) continue;
      if (isStraightened) run(settle);
      if (!LAST_RESORTS.some(run)) break;
    }
    return changed;
  };
  return { name: "resolve-resources", runOn, steps: [settle, straightenLoops, unroll, ...LAST_RESORTS] };
}

/** Front ends list a library's variables in all of its entry points. A lone shader keeps even its unwritten outputs. */
const separateInterfaces: ModulePass = modulePass(
  "separate-interfaces",
  (module: Module, context: PassContext): boolean =>
    module.entryPoints.length > 1 && context.run(removeUnusedInterfaceVariables),
);
