import { ifConversion } from "../optimizing/control/if-conversion.js";
import { joinBlocks, simplifyFlow } from "../optimizing/control/simplify-flow.js";
import { unroll } from "../optimizing/control/unroll.js";
import { unswitch } from "../optimizing/control/unswitch.js";
import { deadCode } from "../optimizing/dead/dead-code.js";
import { deadConstants, deadGlobals, deadVariables } from "../optimizing/dead/dead-globals.js";
import { deadParts } from "../optimizing/dead/dead-parts.js";
import { deadFunctions } from "../optimizing/functions/dead-functions.js";
import { inline, inliner } from "../optimizing/functions/inline.js";
import { passesOpaqueValues } from "../optimizing/functions/inline-policies.js";
import { mergeReturns } from "../optimizing/functions/merge-returns.js";
import { narrowLoads } from "../optimizing/memory/narrow-loads.js";
import { privateToLocal } from "../optimizing/memory/private-to-local.js";
import { promoteVariables } from "../optimizing/memory/promote.js";
import { propagateCopies } from "../optimizing/memory/propagate-copies.js";
import { aggregateSplitter } from "../optimizing/memory/split-aggregates.js";
import { compactIds } from "../optimizing/module/compact-ids.js";
import { dropRepeatedDecorations, mergeConstants, mergeDuplicates } from "../optimizing/module/duplicates.js";
import { sizePreset, speedPreset } from "../optimizing/presets.js";
import { hoistInvariants } from "../optimizing/values/hoist-invariants.js";
import { propagateConstants } from "../optimizing/values/propagate-constants.js";
import { collapseMoves, decideBranches, fold, reuseInBlock, reuseValues } from "../optimizing/values/simplify.js";
import { OptionError } from "../runner/options.js";
import type { Pass } from "../runner/pass.js";
import type { FlagDefinition } from "./flag.js";

function optimizes(flag: string, description: string, ...passes: Pass[]): FlagDefinition {
  return { flag, kind: "optimizes", description, passes: (): Pass[] => passes };
}

function ignored(flag: string, description: string, value?: string): FlagDefinition {
  return { flag, kind: "ignored", description, ...(value ? { value } : {}) };
}

function partLimit(value: string): number {
  if (!/^\d*$/.test(value)) throw new OptionError(`--scalar-replacement takes a number of parts, not "${value}"`);
  return value === "" ? 100 : Number(value) || Infinity;
}

export const OPTIMIZING_FLAGS: readonly FlagDefinition[] = [
  optimizes("-O", "Optimize for speed", ...speedPreset),
  optimizes("-Os", "Optimize for size", ...sizePreset),
  optimizes("--O", "The same as -O", ...speedPreset),
  optimizes("--Os", "The same as -Os", ...sizePreset),
  optimizes("--ccp", "Propagate constants through branches and loops, with no algebra", propagateConstants),
  optimizes("--cfg-cleanup", "Remove blocks and constructs that decide nothing", simplifyFlow),
  optimizes("--combine-access-chains", "Collapse access chains, extracts, inserts and shuffles", collapseMoves),
  optimizes("--compact-ids", "Renumber ids from 1", compactIds),
  optimizes(
    "--convert-local-access-chains",
    "Turn local variables with constant indices into values",
    promoteVariables,
  ),
  optimizes("--eliminate-dead-branches", "Decide branches on constants", decideBranches),
  optimizes(
    "--eliminate-dead-code-aggressive",
    "Remove code, functions and globals that nothing depends on",
    deadCode,
    deadFunctions,
    deadGlobals,
  ),
  optimizes("--eliminate-dead-const", "Remove unused constants", deadConstants),
  optimizes("--eliminate-dead-functions", "Remove functions that nothing leads to", deadFunctions),
  optimizes("--eliminate-dead-variables", "Remove unused global variables", deadVariables),
  optimizes("--eliminate-insert-extract", "Collapse access chains, extracts, inserts and shuffles", collapseMoves),
  optimizes("--eliminate-local-multi-store", "Turn local variables into SSA values", promoteVariables),
  optimizes("--eliminate-local-single-block", "Turn local variables into SSA values", promoteVariables),
  optimizes("--eliminate-local-single-store", "Turn local variables into SSA values", promoteVariables),
  optimizes("--if-conversion", "Turn short, cheap branches into selects", ifConversion),
  optimizes("--inline-entry-points-exhaustive", "Inline every call that can be", inline),
  optimizes("--local-redundancy-elimination", "Reuse equal values within a block", reuseInBlock),
  optimizes("--loop-unroll", "Unroll loops that are marked Unroll", unroll),
  optimizes("--copy-propagate-arrays", "Read memory itself where a local is only a copy of it", propagateCopies),
  optimizes("--eliminate-dead-inserts", "Cut off the lanes and members that nothing reads", deadParts),
  optimizes("--vector-dce", "Cut off the lanes and members that nothing reads", deadParts),
  optimizes("--loop-unswitch", "Move tests that never change out of short, simple loops", unswitch, decideBranches),
  optimizes("--loop-invariant-code-motion", "Move arithmetic that never changes out of loops", hoistInvariants),
  optimizes(
    "--inline-entry-points-opaque",
    "Inline the calls that pass images or samplers",
    inliner({ only: passesOpaqueValues }),
  ),
  {
    ...optimizes(
      "--reduce-load-size",
      "Load only the parts that are read, where that is no longer; the threshold is ignored",
      narrowLoads,
    ),
    value: "THRESHOLD",
    valueIsOptional: true,
  },
  optimizes("--merge-blocks", "Join blocks that follow each other", joinBlocks),
  { ...optimizes("--merge-return", "Leave each function with one return", mergeReturns), kind: "transforms" },
  optimizes("--private-to-local", "Make private variables local to the entry points that use them", privateToLocal),
  optimizes("--redundancy-elimination", "Reuse equal values and loads", reuseValues),
  {
    flag: "--scalar-replacement",
    kind: "optimizes",
    description: "Split local aggregates; one that is copied whole may have N parts (default 100, 0 for any number)",
    value: "N",
    valueIsOptional: true,
    passes: (value: string): Pass[] => [aggregateSplitter(partLimit(value), false)],
  },
  optimizes("--simplify-instructions", "Fold constants and apply the algebraic rules", fold),
  optimizes("--ssa-rewrite", "Turn local variables into SSA values", promoteVariables),
  optimizes(
    "--remove-duplicates",
    "Merge types, constants, decorations and imports that repeat",
    dropRepeatedDecorations,
    mergeDuplicates,
  ),
  optimizes("--unify-const", "Merge equal constants", mergeConstants),
  ignored("--code-sink", "Would move loads into the branches that use them"),
  ignored("--loop-fission", "Would split loops", "N"),
  ignored("--loop-fusion", "Would join loops", "N"),
  ignored("--loop-peeling", "Would peel trips off loops"),
  ignored("--loop-peeling-threshold", "Would limit loop peeling", "N"),
  ignored("--loop-unroll-partial", "Would unroll loops in part", "N"),
  ignored("--strength-reduction", "Would turn multiplications into shifts, which drivers do"),
];
