import { type Block, type Instruction, type Module, Op, type Use } from "@spirvana/ir";
import { forwardValue } from "./forward.js";

/** The one value other than itself that a phi can have, if there is just one. */
function soleValue(phi: Instruction): Instruction | null {
  let sole: Instruction | null = null;
  for (let i = 0; i < phi.argCount; i++) {
    const value = phi.arg(i);
    if (value === phi || value === sole) continue;
    if (sole !== null) return null;
    sole = value;
  }
  return sole;
}

/**
 * Replaces each of these phis that has one value, and each phi that is left with one by that. Given in dominator order,
 * a run of them hands each use on once.
 */
export function replaceTrivialPhis(module: Module, phis: readonly Instruction[]): boolean {
  const pending = phis.slice();
  let changed = false;
  for (let i = 0; i < pending.length; i++) {
    const phi = pending[i] as Instruction;
    const value = phi.removed ? null : soleValue(phi);
    if (value === null) continue;
    for (const user of phi.users()) if (user.op === Op.Phi) pending.push(user);
    forwardValue(module, phi, value);
    changed = true;
  }
  return changed;
}

/** Of a set of new phis, removes those that only serve each other, and then those that have one value. */
export function removeNeedlessPhis(module: Module, phis: readonly Instruction[]): void {
  if (phis.length === 0) return;
  const unneeded = new Set(phis);
  const isOutsider = (user: Instruction): boolean => user.op !== Op.Phi || !unneeded.has(user);
  const needed = phis.filter((phi: Instruction): boolean => phi.someUser(isOutsider));
  for (const phi of needed) unneeded.delete(phi);
  for (let j = 0; j < needed.length && unneeded.size !== 0; j++) {
    const phi = needed[j] as Instruction;
    for (let i = 0; i < phi.argCount; i++) if (unneeded.delete(phi.arg(i))) needed.push(phi.arg(i));
  }
  for (const phi of unneeded) phi.remove();
  replaceTrivialPhis(module, phis);
}

/** The block in which a use needs its value: for a phi, the one that the value comes from. */
export function placeOf({ user, index }: Use): Block {
  const block = user.block as Block;
  return user.op === Op.Phi ? (block.predecessors[index] as Block) : block;
}
