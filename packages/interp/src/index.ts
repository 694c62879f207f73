export { type CheckOptions, type CheckResult, type CheckStatistics, check, type Difference } from "./check/check.js";
export { InputError } from "./inputs/error.js";
export type { Inputs } from "./inputs/file.js";
export type { Dispatch } from "./inputs/stimulus.js";
export { type RunEvent, type RunOptions, type RunResult, run } from "./run.js";
export type { Json } from "./values/json.js";
