import { type Effects, type Instruction, Op } from "@spirvana/ir";

/** Whether this is a step in a function that computes a value which nothing needs, or is an `OpNop`. */
export function isUnused(effects: Effects, inst: Instruction): boolean {
  if (inst.isUsed || inst.block === null) return false;
  return inst.type === null ? inst.op === Op.Nop : !effects.isObservable(inst);
}

/**
 * Removes those of the candidates that are unused, and what only they used. It empties the list. It stops at phis, so
 * all that it removes comes before the candidates, and a walk that has reached them can go on.
 */
export function removeUnused(effects: Effects, candidates: Instruction[]): void {
  for (let inst = candidates.pop(); inst !== undefined; inst = candidates.pop()) {
    if (!isUnused(effects, inst)) continue;
    if (inst.op !== Op.Phi) for (let i = 0; i < inst.argCount; i++) candidates.push(inst.arg(i));
    inst.remove();
  }
}
