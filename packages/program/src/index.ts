export { type NamedBinary, ProgramError } from "./inputs.js";
export { type LinkOptions, type LinkResult, link } from "./link/link.js";
export { type OptimizedStage, optimizeStages } from "./stages/optimize-stages.js";
export { type Prepared, prepare } from "./variants/prepare.js";
