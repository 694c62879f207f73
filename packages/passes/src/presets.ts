import { ifConversion } from "./control/if-conversion.js";
import { joinConditions } from "./control/join-conditions.js";
import { simplifyFlow } from "./control/simplify-flow.js";
import { threadJumps } from "./control/thread-jumps.js";
import { unrollLoops } from "./control/unroll.js";
import { deadCode } from "./dead/dead-code.js";
import { deadGlobals } from "./dead/dead-globals.js";
import { deadParts } from "./dead/dead-parts.js";
import { deadFunctions } from "./functions/dead-functions.js";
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
import type { Pass } from "./runner/pass.js";
import { inTurn, untilStable } from "./runner/repeat.js";
import { foldSpecOps } from "./transform/specialization/fold-spec-ops.js";
import { hoistCommon } from "./values/hoist-common.js";
import { hoistInvariants } from "./values/hoist-invariants.js";
import { propagateConstants } from "./values/propagate-constants.js";
import { simplify } from "./values/simplify.js";
import { sinkCommon } from "./values/sink-common.js";
import { vectorize } from "./values/vectorize.js";

export function preset(goal: "speed" | "size"): Pass[] {
  const toValues = inTurn("to-values", [splitAggregates(), promoteVariables]);
  const unroll = unrollLoops({ marked: goal === "speed", shrinking: true });
  const optimizeFunction = untilStable("optimize-function", 12, [
    toValues,
    widenLoads,
    gatherOutputs,
    simplify,
    propagateCopies,
    constantTables,
    deadStores,
    deadParts,
    vectorize,
    narrowLoads,
    deadCode,
    simplifyFlow,
    hoistCommon,
    sinkCommon,
    ifConversion,
    joinConditions,
    threadJumps,
    propagateConstants,
    unroll,
    hoistInvariants,
  ]);
  return [
    foldSpecOps,
    deadFunctions,
    mergeDuplicates,
    inlineCalls({ prepare: toValues, optimize: optimizeFunction }),
    privateToLocal,
    unreadVariables,
    optimizeFunction,
    deadFunctions,
    deadGlobals(),
    compactIds,
  ];
}
