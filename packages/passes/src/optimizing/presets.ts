import { type Block, type Func, type Instruction, isVariable, type Module } from "@spirvana/ir";
import { callsOf, isExported } from "@spirvana/ir/internal";
import type { FunctionPass, ModulePass, Pass, PassContext } from "../runner/pass.js";
import { inRounds, inTurn } from "../runner/repeat.js";
import { correlateTests } from "./control/correlate-tests.js";
import { ifConversion } from "./control/if-conversion.js";
import { joinConditions } from "./control/join-conditions.js";
import { nestExits } from "./control/nest-exits.js";
import { simplifyFlow } from "./control/simplify-flow.js";
import { threadJumps } from "./control/thread-jumps.js";
import { unroller } from "./control/unroll.js";
import type { UnrollPolicy } from "./control/unroll-choice.js";
import { unswitch } from "./control/unswitch.js";
import { deadCode } from "./dead/dead-code.js";
import { deadGlobals } from "./dead/dead-globals.js";
import { deadParts } from "./dead/dead-parts.js";
import { fillConstantLanes } from "./finish/constant-lanes.js";
import { constantOffsets } from "./finish/constant-offsets.js";
import { portableShapes } from "./finish/portable-shapes.js";
import { passByValue } from "./functions/by-value.js";
import { constantArguments } from "./functions/constant-arguments.js";
import { deadFunctions } from "./functions/dead-functions.js";
import { deadParameters } from "./functions/dead-parameters.js";
import { mergeIdenticalFunctions } from "./functions/identical-functions.js";
import { inliner } from "./functions/inline.js";
import { paysForSize, paysForSpeed } from "./functions/inline-policies.js";
import { constantTables } from "./memory/constant-tables.js";
import { deadStores } from "./memory/dead-stores.js";
import { gatherOutputs } from "./memory/gather-outputs.js";
import { narrowLoads } from "./memory/narrow-loads.js";
import { privateToLocal } from "./memory/private-to-local.js";
import { promoteVariables } from "./memory/promote.js";
import { propagateCopies } from "./memory/propagate-copies.js";
import { shareVariables } from "./memory/share-variables.js";
import { splitAggregates } from "./memory/split-aggregates.js";
import { unreadVariables } from "./memory/unread-variables.js";
import { widenLoads } from "./memory/widen-loads.js";
import { compactIds } from "./module/compact-ids.js";
import { mergeDuplicates } from "./module/duplicates.js";
import { foldSpecOps } from "./module/fold-spec-ops.js";
import { unifyIndices } from "./module/unify-indices.js";
import { hoistCommon } from "./values/hoist-common.js";
import { hoistInvariants } from "./values/hoist-invariants.js";
import { propagateConstants } from "./values/propagate-constants.js";
import { simplify } from "./values/simplify.js";
import { sinkCommon } from "./values/sink-common.js";
import { splitPhis } from "./values/split-phis.js";
import { vectorize } from "./values/vectorize.js";

function hasLocals(fn: Func): boolean {
  return isVariable(fn.entry.first as Instruction);
}

function hasBranches(fn: Func): boolean {
  return fn.entry.successors.length !== 0;
}

function hasLoops(fn: Func): boolean {
  return hasBranches(fn) && fn.order.some((block: Block): boolean => block.continueTarget !== null);
}

/** In straight code without locals, the simplifier sees all that is dead. */
function mayHideDeadCode(fn: Func): boolean {
  return hasBranches(fn) || hasLocals(fn);
}

const toValues: FunctionPass = inTurn("to-values", [splitAggregates, promoteVariables]);

/** Few functions take more than three rounds. Nested loops that unroll one at a time take the most. */
const MOST_ROUNDS: number = 12;

function functionOptimizer(unrolling: UnrollPolicy): FunctionPass {
  return inRounds("optimize-function", MOST_ROUNDS, [
    { pass: splitAggregates, when: hasLocals },
    { pass: promoteVariables, when: hasLocals },
    { pass: widenLoads, once: true },
    { pass: gatherOutputs },
    { pass: correlateTests, when: hasBranches },
    { pass: simplify },
    { pass: propagateCopies, when: hasLocals },
    { pass: constantTables, when: hasLocals },
    { pass: deadStores },
    { pass: splitPhis, when: hasBranches },
    { pass: deadCode, when: mayHideDeadCode },
    { pass: simplifyFlow, when: hasBranches },
    { pass: nestExits, when: hasBranches },
    { pass: hoistCommon, when: hasBranches },
    { pass: sinkCommon, when: hasBranches },
    { pass: ifConversion, when: hasBranches },
    { pass: joinConditions, when: hasBranches },
    { pass: threadJumps, when: hasBranches },
    { pass: propagateConstants, when: hasLoops, once: true },
    { pass: unroller(unrolling), when: hasLoops },
    { pass: hoistInvariants, when: hasLoops },
    ...(unrolling.marked === "needed" ? [] : [{ pass: unswitch, when: hasLoops }]),
    { pass: deadParts },
    { pass: narrowLoads },
    { pass: vectorize },
  ]);
}

const forSpeed: FunctionPass = functionOptimizer({ marked: "affordable", shrinking: true });
const forSize: FunctionPass = functionOptimizer({ marked: "needed", shrinking: true });

/** Most modules have no calls left once they are inlined, and then none of these steps has anything to do. */
function ifCallsRemain(name: string, steps: readonly Pass[]): ModulePass {
  const run = (module: Module, context: PassContext): boolean =>
    module.functions.some(
      (fn: Func): boolean => fn.hasBody && !isExported(fn.definition) && callsOf(fn).length !== 0,
    ) && steps.map((step: Pass): boolean => context.run(step)).includes(true);
  return { name, run, steps };
}

function pipeline(optimizeFunction: FunctionPass, inlining: readonly Pass[]): readonly Pass[] {
  return [
    foldSpecOps,
    deadFunctions,
    ...inlining,
    privateToLocal,
    unreadVariables,
    optimizeFunction,
    ifCallsRemain("optimize-calls", [constantArguments, deadParameters, optimizeFunction, mergeIdenticalFunctions]),
    constantOffsets,
    shareVariables,
    deadFunctions,
    portableShapes,
    fillConstantLanes,
    unifyIndices,
    deadGlobals,
    mergeDuplicates,
    compactIds,
  ];
}

/** The passes of `-O`. */
export const speedPreset: readonly Pass[] = pipeline(forSpeed, [
  // Marked loops wait until they are inlined, so that each copy is paid for.
  inliner({ only: paysForSpeed, prepare: toValues, optimize: forSize }),
]);

const inlineForSize: ModulePass = inliner({ prepare: toValues, optimize: forSize, isWorthwhile: paysForSize });

/** The passes of `-Os`, which inlines and unrolls only where that saves bytes or is needed. */
export const sizePreset: readonly Pass[] = pipeline(forSize, [
  passByValue,
  inlineForSize,
  // Once the callers are simplified, their constant arguments show which other copies would fold away.
  ifCallsRemain("reconsider-calls", [forSize, inlineForSize]),
]);
