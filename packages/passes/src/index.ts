export type { FloatMode } from "@spirvana/fold";
export type { FlagKind, PassFlag } from "./flags/flag.js";
export { PASS_FLAGS, passesOf } from "./flags/table.js";
export { type OptimizeOptions, type OptimizeResult, optimize, type Report } from "./optimize.js";
export { type PassContext, type PassRecord, type PassReport, runPasses } from "./runner/context.js";
export { OptionError, type PassOptions } from "./runner/options.js";
export { type FunctionPass, functionPass, type ModulePass, modulePass, type Pass } from "./runner/pass.js";
export { type Specialization, specialize } from "./transform/specialization/specialize.js";
export type { SpecializationValue } from "./transform/specialization/values.js";
