import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { localVariables } from "../../shared/memory/accesses.js";
import { promote } from "../../shared/memory/promotion.js";

/**
 * Turns local variables into SSA values.
 *
 * Accesses to parts become extracts and inserts. Phis go on the iterated dominance frontier of the stores, one walk
 * down the dominator tree gives each load its value, and the phis that no load reached are taken out again.
 *
 * A variable stays if its address escapes, if an array in it is indexed at run time, or if it would need a phi of a
 * type that cannot have one.
 */
export const promoteVariables: FunctionPass = functionPass("promote-variables", (fn, { effects }): boolean =>
  promote(fn, effects, localVariables(fn)),
);
