import { constantIndex, type Instruction, isAccessChain, LIMITS, Op } from "@spirvana/ir";
import { isTransparent } from "@spirvana/ir/internal";

/** Joins a chain to the chain that it starts from, so that one address has one spelling. */
export function foldAccessChain(inst: Instruction): Instruction | null {
  const base = inst.arg0;
  if (inst.argCount === 1) return base.type === inst.type ? base : null;
  if (!isAccessChain(base) || !isTransparent(base) || base.argCount + inst.argCount - 2 > LIMITS.indices) return null;
  inst.rewrite(base.op === inst.op ? inst.op : Op.AccessChain, [...base.args(), ...inst.args().slice(1)]);
  return inst;
}

/** A pointer that is stepped by no elements is itself. */
export function foldSteppedChain(inst: Instruction): Instruction | null {
  const base = inst.arg0;
  return inst.argCount === 2 && constantIndex(inst.arg1) === 0 && base.type === inst.type ? base : null;
}
