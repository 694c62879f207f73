import type { FunctionPass } from "../../runner/pass.js";
import { inTurn } from "../../runner/repeat.js";
import { simplifyFlow } from "./simplify-flow.js";
import { unroller } from "./unroll.js";

/**
 * For optimized code in which specialization constants have just been fixed: unrolls the loops that they count, where
 * that adds no code. A preset that follows then needs one round, where it would take three.
 */
export const afterFixingConstants: FunctionPass = inTurn("after-fixing-constants", [
  unroller({ marked: "needed", shrinking: true }),
  simplifyFlow,
]);
