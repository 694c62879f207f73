export { FAMILIES, type Family } from "./generate/family.js";
export { DIALECTS, type Dialect } from "./generate/features.js";
export { type GenerateOptions, generate } from "./generate/generate.js";
export { type ReduceOptions, reduce, reduceSteps, type Test } from "./reduce/reduce.js";
export { type FuzzOptions, fuzz, replay, type Variant } from "./transform/fuzz.js";
export { KINDS, type Kind } from "./transform/kinds.js";
export { formatLog, LogError, parseLog } from "./transform/log.js";
export { apply, isApplicable, type Step } from "./transform/step.js";
