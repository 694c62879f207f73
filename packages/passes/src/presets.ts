import { ifConversion } from "./control/if-conversion.js";
import { simplifyFlow } from "./control/simplify-flow.js";
import { unrollLoops } from "./control/unroll.js";
import { deadCode } from "./dead/dead-code.js";
import { deadGlobals } from "./dead/dead-globals.js";
import { deadFunctions } from "./functions/dead-functions.js";
import { inlineCalls } from "./functions/inline.js";
import { privateToLocal } from "./memory/private-to-local.js";
import { promoteVariables } from "./memory/promote.js";
import { splitAggregates } from "./memory/split-aggregates.js";
import { compactIds } from "./module/compact-ids.js";
import { mergeDuplicates } from "./module/duplicates.js";
import type { Pass } from "./runner/pass.js";
import { inTurn, untilStable } from "./runner/repeat.js";
import { foldSpecOps } from "./transform/specialization/fold-spec-ops.js";
import { propagateConstants } from "./values/propagate-constants.js";
import { simplify } from "./values/simplify.js";

export function preset(goal: "speed" | "size"): Pass[] {
  const toValues = inTurn("to-values", [splitAggregates(), promoteVariables]);
  const unroll = unrollLoops({ marked: goal === "speed", shrinking: true });
  const optimizeFunction = untilStable("optimize-function", 12, [
    toValues,
    simplify,
    deadCode,
    simplifyFlow,
    ifConversion,
    propagateConstants,
    unroll,
  ]);
  return [
    foldSpecOps,
    deadFunctions,
    mergeDuplicates,
    inlineCalls({ prepare: toValues, optimize: optimizeFunction }),
    privateToLocal,
    optimizeFunction,
    deadFunctions,
    deadGlobals(),
    compactIds,
  ];
}
