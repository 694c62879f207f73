export type { FloatMode } from "@spirvana/fold";
export type { FlagKind, PassFlag } from "./flags/flag.js";
export { type FlagStage, stagesOf } from "./flags/stages.js";
export { PASS_FLAGS, passesOf } from "./flags/table.js";
export { type OptimizeOptions, type OptimizeResult, optimize, type Report } from "./optimize.js";
export { afterFixingConstants } from "./optimizing/control/after-fixing-constants.js";
export { correlateTests } from "./optimizing/control/correlate-tests.js";
export { ifConversion } from "./optimizing/control/if-conversion.js";
export { joinConditions } from "./optimizing/control/join-conditions.js";
export { nestExits } from "./optimizing/control/nest-exits.js";
export { joinBlocks, simplifyFlow } from "./optimizing/control/simplify-flow.js";
export { threadJumps } from "./optimizing/control/thread-jumps.js";
export { unroll } from "./optimizing/control/unroll.js";
export { unswitch } from "./optimizing/control/unswitch.js";
export { deadCode } from "./optimizing/dead/dead-code.js";
export { deadConstants, deadGlobals, deadVariables } from "./optimizing/dead/dead-globals.js";
export { deadParts } from "./optimizing/dead/dead-parts.js";
export { fillConstantLanes } from "./optimizing/finish/constant-lanes.js";
export { constantOffsets } from "./optimizing/finish/constant-offsets.js";
export { passByValue } from "./optimizing/functions/by-value.js";
export { constantArguments } from "./optimizing/functions/constant-arguments.js";
export { deadFunctions } from "./optimizing/functions/dead-functions.js";
export { deadParameters } from "./optimizing/functions/dead-parameters.js";
export { mergeIdenticalFunctions } from "./optimizing/functions/identical-functions.js";
export { inline } from "./optimizing/functions/inline.js";
export { mergeReturns } from "./optimizing/functions/merge-returns.js";
export { constantTables } from "./optimizing/memory/constant-tables.js";
export { deadStores } from "./optimizing/memory/dead-stores.js";
export { gatherOutputs } from "./optimizing/memory/gather-outputs.js";
export { narrowLoads } from "./optimizing/memory/narrow-loads.js";
export { privateToLocal } from "./optimizing/memory/private-to-local.js";
export { promoteVariables } from "./optimizing/memory/promote.js";
export { propagateCopies } from "./optimizing/memory/propagate-copies.js";
export { shareVariables } from "./optimizing/memory/share-variables.js";
export { splitAggregates } from "./optimizing/memory/split-aggregates.js";
export { unreadVariables } from "./optimizing/memory/unread-variables.js";
export { widenLoads } from "./optimizing/memory/widen-loads.js";
export { compactIds } from "./optimizing/module/compact-ids.js";
export { dropRepeatedDecorations, mergeConstants, mergeDuplicates } from "./optimizing/module/duplicates.js";
export { foldSpecOps } from "./optimizing/module/fold-spec-ops.js";
export { unifyIndices } from "./optimizing/module/unify-indices.js";
export { sizePreset, speedPreset } from "./optimizing/presets.js";
export { runPasses } from "./optimizing/run-passes.js";
export { hoistCommon } from "./optimizing/values/hoist-common.js";
export { hoistInvariants } from "./optimizing/values/hoist-invariants.js";
export { propagateConstants } from "./optimizing/values/propagate-constants.js";
export {
  collapseMoves,
  decideBranches,
  fold,
  reuseInBlock,
  reuseValues,
  simplify,
} from "./optimizing/values/simplify.js";
export { sinkCommon } from "./optimizing/values/sink-common.js";
export { splitPhis } from "./optimizing/values/split-phis.js";
export { vectorize } from "./optimizing/values/vectorize.js";
export type { Explanation, Remark } from "./runner/explanations.js";
export { OptionError, type PassOptions } from "./runner/options.js";
export {
  type FunctionPass,
  functionPass,
  type ModulePass,
  modulePass,
  type Pass,
  type PassContext,
  type PassList,
} from "./runner/pass.js";
export { untilStable } from "./runner/repeat.js";
export type { PassRecord, PassReport } from "./runner/report.js";
export { type Specialization, specialize } from "./transform/specialization/specialize.js";
export type { SpecializationValue } from "./transform/specialization/values.js";
