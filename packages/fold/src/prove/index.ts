// `@spirvana/fold/prove`: the harness that checks rules. It needs the `z3-solver` package.
export type { Verdict } from "./decide.js";
export { type Check, type Proof, type ProveOptions, proveRules, type Status } from "./prove.js";
