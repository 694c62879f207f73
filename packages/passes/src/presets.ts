import { type Block, callsOf, type Func, type Instruction, isVariable, type Module } from "@spirvana/ir";
import { ifConversion } from "./control/if-conversion.js";
import { joinConditions } from "./control/join-conditions.js";
import { simplifyFlow } from "./control/simplify-flow.js";
import { threadJumps } from "./control/thread-jumps.js";
import { type UnrollPolicy, unrollLoops } from "./control/unroll.js";
import { deadCode } from "./dead/dead-code.js";
import { deadGlobals } from "./dead/dead-globals.js";
import { deadParts } from "./dead/dead-parts.js";
import type { Body } from "./functions/bodies.js";
import { passByValue } from "./functions/by-value.js";
import { constantArguments } from "./functions/constant-arguments.js";
import { deadFunctions } from "./functions/dead-functions.js";
import { deadParameters } from "./functions/dead-parameters.js";
import { mergeIdenticalFunctions } from "./functions/identical-functions.js";
import { inlineCalls } from "./functions/inline.js";
import { constantTables } from "./memory/constant-tables.js";
import { deadStores } from "./memory/dead-stores.js";
import { gatherOutputs } from "./memory/gather-outputs.js";
import { narrowLoads } from "./memory/narrow-loads.js";
import { privateToLocal } from "./memory/private-to-local.js";
import { promoteVariables } from "./memory/promote.js";
import { propagateCopies } from "./memory/propagate-copies.js";
import { splitAggregates } from "./memory/split-aggregates.js";
import { unreadVariables } from "./memory/unread-variables.js";
import { widenLoads } from "./memory/widen-loads.js";
import { compactIds } from "./module/compact-ids.js";
import { mergeDuplicates } from "./module/duplicates.js";
import type { PassContext } from "./runner/context.js";
import type { FunctionPass, ModulePass, Pass } from "./runner/pass.js";
import { inTurn, untilStable } from "./runner/repeat.js";
import { foldSpecOps } from "./transform/specialization/fold-spec-ops.js";
import { hoistCommon } from "./values/hoist-common.js";
import { hoistInvariants } from "./values/hoist-invariants.js";
import { propagateConstants } from "./values/propagate-constants.js";
import { simplify } from "./values/simplify.js";
import { sinkCommon } from "./values/sink-common.js";
import { vectorize } from "./values/vectorize.js";

function hasLocals(fn: Func): boolean {
  return isVariable(fn.entry.first as Instruction);
}

function hasBranches(fn: Func): boolean {
  return fn.blocks.length > 1;
}

function hasLoops(fn: Func): boolean {
  return hasBranches(fn) && fn.order.some((block: Block): boolean => block.continueTarget !== null);
}

const split: FunctionPass = splitAggregates();
const toValues: FunctionPass = inTurn("to-values", [split, promoteVariables]);

/** Few functions take more than three rounds. Nested loops that unroll one at a time take the most. */
const MOST_ROUNDS: number = 12;

function functionOptimizer(unrolling: UnrollPolicy): FunctionPass {
  return untilStable("optimize-function", MOST_ROUNDS, [
    { pass: split, when: hasLocals },
    { pass: promoteVariables, when: hasLocals },
    { pass: widenLoads, once: true },
    { pass: gatherOutputs },
    { pass: simplify },
    { pass: propagateCopies, when: hasLocals },
    { pass: constantTables, when: hasLocals },
    { pass: deadStores },
    { pass: deadCode },
    { pass: simplifyFlow, when: hasBranches },
    { pass: hoistCommon, when: hasBranches },
    { pass: sinkCommon, when: hasBranches },
    { pass: ifConversion, when: hasBranches },
    { pass: joinConditions, when: hasBranches },
    { pass: threadJumps, when: hasBranches },
    { pass: propagateConstants, when: hasLoops, once: true },
    { pass: unrollLoops(unrolling), when: hasLoops },
    { pass: hoistInvariants, when: hasLoops },
    { pass: deadParts },
    { pass: narrowLoads },
    { pass: vectorize },
  ]);
}

const forSpeed: FunctionPass = functionOptimizer({ marked: true, shrinking: true });
const forSize: FunctionPass = functionOptimizer({ marked: false, shrinking: true });

/** A call costs its own words, and a function its header, parameters and type. */
function savesBytes(fn: Func, { size }: Body): boolean {
  const calls = callsOf(fn).length;
  return (calls - 1) * (size - 1) <= calls + fn.parameters.length + 4;
}

/** Work across the calls that are left. It gives the functions that it touches something new to simplify. */
function acrossCalls(optimizeFunction: FunctionPass): ModulePass {
  const run = (module: Module, context: PassContext): boolean => {
    if (!module.functions.some((fn: Func): boolean => fn.hasBody && callsOf(fn).length !== 0)) return false;
    const changes = [constantArguments, deadParameters].map((pass): boolean => context.run(pass));
    if (changes.includes(true)) context.run(optimizeFunction);
    return context.run(mergeIdenticalFunctions) || changes.includes(true);
  };
  return { name: "optimize-calls", run, steps: [constantArguments, deadParameters, mergeIdenticalFunctions] };
}

function pipeline(optimizeFunction: FunctionPass, inlining: readonly Pass[]): readonly Pass[] {
  return [
    foldSpecOps,
    deadFunctions,
    ...inlining,
    privateToLocal,
    unreadVariables,
    optimizeFunction,
    acrossCalls(optimizeFunction),
    deadFunctions,
    deadGlobals(),
    mergeDuplicates,
    compactIds,
  ];
}

/** The passes of `-O`. */
export const SPEED_PRESET: readonly Pass[] = pipeline(forSpeed, [
  inlineCalls({ prepare: toValues, optimize: forSpeed }),
]);

/** The passes of `-Os`, which inlines and unrolls only where that saves bytes. */
export const SIZE_PRESET: readonly Pass[] = pipeline(forSize, [
  passByValue,
  inlineCalls({ prepare: toValues, optimize: forSize, isWorthwhile: savesBytes }),
]);
