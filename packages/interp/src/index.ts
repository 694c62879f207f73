export { type CheckOptions, type CheckResult, type CheckStatistics, check, type Difference } from "./check/check.js";
export type { Inputs } from "./inputs/file.js";
export { type RunEvent, type RunOptions, type RunResult, run } from "./run.js";
export type { Dispatch } from "./stimulus/stimulus.js";
export { InputError } from "./values/error.js";
export type { Json } from "./values/json.js";
