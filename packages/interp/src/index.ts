export { type CheckOptions, type CheckResult, check, type Difference } from "./check/check.js";
export { checkOptimization, type Optimizer } from "./check/optimization.js";
export type { Inputs } from "./inputs/file.js";
export { type RunOptions, type RunResult, run } from "./run.js";
export { InputError } from "./values/error.js";
export type { Json } from "./values/json.js";
