// `@spirvana/fold/rules`: the language that rules are written in.
import * as operators from "./operators.js";

export { FloatClass } from "./float-classes.js";
export { Liberty } from "./liberty.js";
export {
  allOf,
  anyOf,
  approximate,
  defined,
  dropNaN,
  fastMath,
  library,
  may,
  narrower,
  never,
  notNaN,
  nsz,
  type Requirement,
  type Rule,
  rule,
  shrinks,
  unflushed,
  usualMode,
  where,
} from "./rule.js";
export { constant, type Term, value, width } from "./terms.js";

/** The instructions that a rule can speak of, such as `op.iadd(x, 1)`. Each takes its operands in the opcode's order. */
export const op: typeof operators = operators;
