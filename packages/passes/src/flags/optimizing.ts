import { ifConversion } from "../control/if-conversion.js";
import { joinBlocks, simplifyFlow } from "../control/simplify-flow.js";
import { unrollLoops } from "../control/unroll.js";
import { deadCode } from "../dead/dead-code.js";
import { deadGlobals } from "../dead/dead-globals.js";
import { deadParts } from "../dead/dead-parts.js";
import { deadFunctions } from "../functions/dead-functions.js";
import { inlineCalls } from "../functions/inline.js";
import { passesOpaqueValues } from "../functions/inline-policies.js";
import { mergeReturns } from "../functions/merge-returns.js";
import { narrowLoads } from "../memory/narrow-loads.js";
import { privateToLocal } from "../memory/private-to-local.js";
import { promoteVariables } from "../memory/promote.js";
import { propagateCopies } from "../memory/propagate-copies.js";
import { splitAggregates } from "../memory/split-aggregates.js";
import { compactIds } from "../module/compact-ids.js";
import { dropRepeatedDecorations, mergeConstants, mergeDuplicates } from "../module/duplicates.js";
import { SIZE_PRESET, SPEED_PRESET } from "../presets.js";
import { OptionError } from "../runner/options.js";
import type { Pass } from "../runner/pass.js";
import { hoistInvariants } from "../values/hoist-invariants.js";
import { propagateConstants } from "../values/propagate-constants.js";
import { simplifier } from "../values/simplify.js";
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

const collapseMoves: Pass = simplifier({ fold: "moves" }, "collapse-moves");

export const OPTIMIZING_FLAGS: readonly FlagDefinition[] = [
  optimizes("-O", "Optimize for speed", ...SPEED_PRESET),
  optimizes("-Os", "Optimize for size", ...SIZE_PRESET),
  optimizes("--O", "The same as -O", ...SPEED_PRESET),
  optimizes("--Os", "The same as -Os", ...SIZE_PRESET),
  optimizes("--ccp", "Propagate constants through branches and loops, with no algebra", propagateConstants),
  optimizes("--cfg-cleanup", "Remove blocks and constructs that decide nothing", simplifyFlow),
  optimizes("--combine-access-chains", "Collapse access chains, extracts, inserts and shuffles", collapseMoves),
  optimizes("--compact-ids", "Renumber ids from 1", compactIds),
  optimizes(
    "--convert-local-access-chains",
    "Turn local variables with constant indices into values",
    promoteVariables,
  ),
  optimizes(
    "--eliminate-dead-branches",
    "Decide branches on constants",
    simplifier({ decide: true }, "decide-branches"),
  ),
  optimizes(
    "--eliminate-dead-code-aggressive",
    "Remove code, functions and globals that nothing depends on",
    deadCode,
    deadFunctions,
    deadGlobals(),
  ),
  optimizes("--eliminate-dead-const", "Remove unused constants", deadGlobals("constants")),
  optimizes("--eliminate-dead-functions", "Remove functions that nothing leads to", deadFunctions),
  optimizes("--eliminate-dead-variables", "Remove unused global variables", deadGlobals("variables")),
  optimizes("--eliminate-insert-extract", "Collapse access chains, extracts, inserts and shuffles", collapseMoves),
  optimizes("--eliminate-local-multi-store", "Turn local variables into SSA values", promoteVariables),
  optimizes("--eliminate-local-single-block", "Turn local variables into SSA values", promoteVariables),
  optimizes("--eliminate-local-single-store", "Turn local variables into SSA values", promoteVariables),
  optimizes("--if-conversion", "Turn short, cheap branches into selects", ifConversion),
  optimizes("--inline-entry-points-exhaustive", "Inline every call that can be", inlineCalls()),
  optimizes(
    "--local-redundancy-elimination",
    "Reuse equal values within a block",
    simplifier({ number: "block" }, "number-values"),
  ),
  optimizes("--loop-unroll", "Unroll loops that are marked Unroll", unrollLoops({ marked: "all", shrinking: false })),
  optimizes("--copy-propagate-arrays", "Read memory itself where a local is only a copy of it", propagateCopies),
  optimizes("--eliminate-dead-inserts", "Cut off the lanes and members that nothing reads", deadParts),
  optimizes("--vector-dce", "Cut off the lanes and members that nothing reads", deadParts),
  optimizes("--loop-invariant-code-motion", "Move arithmetic that never changes out of loops", hoistInvariants),
  optimizes(
    "--inline-entry-points-opaque",
    "Inline the calls that pass images or samplers",
    inlineCalls({ only: passesOpaqueValues }),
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
  optimizes(
    "--redundancy-elimination",
    "Reuse equal values and loads",
    simplifier({ number: "function", forward: true }, "number-values"),
  ),
  {
    flag: "--scalar-replacement",
    kind: "optimizes",
    description: "Split local aggregates; one that is copied whole may have N parts (default 100, 0 for any number)",
    value: "N",
    valueIsOptional: true,
    passes: (value: string): Pass[] => [splitAggregates(partLimit(value), false)],
  },
  optimizes(
    "--simplify-instructions",
    "Fold constants and apply the algebraic rules",
    simplifier({ fold: "all" }, "fold"),
  ),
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
  ignored("--loop-unswitch", "Would copy loops to move conditions out of them"),
  ignored("--strength-reduction", "Would turn multiplications into shifts, which drivers do"),
];
