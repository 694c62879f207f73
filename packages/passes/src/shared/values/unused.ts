import { type Effects, type Instruction, Op } from "@spirvana/ir";

/** Whether this computes, in a function, a value that nothing needs. */
export function isUnused(effects: Effects, inst: Instruction): boolean {
  return !inst.isUsed && inst.block !== null && inst.type !== null && !effects.isObservable(inst);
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
