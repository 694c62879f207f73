import { constantIndex, type Instruction, isAccessChain, Op } from "@spirvana/ir";
import { type Slot, slotsAt, type Varying } from "./varyings.js";

/** An instruction that is given a pointer into a varying. */
export interface Access {
  readonly inst: Instruction;
  /** `other` may both read and write: a copy of memory, a call, an interpolation. */
  readonly kind: "load" | "store" | "other";
  /** All the indices from the variable on, the vertex's included. */
  readonly indices: readonly Instruction[];
  /** The part of one vertex's value that it touches, as far as constants say. */
  readonly path: readonly number[];
  /** Whether it is just that part, of one vertex. */
  readonly isExact: boolean;
  readonly slots: readonly Slot[];
}

export function accessesOf(varying: Varying): Access[] {
  const accesses: Access[] = [];
  const pointers = new Map<Instruction, Instruction[]>([[varying.variable, []]]);
  for (const [pointer, indices] of pointers) {
    const within = indices.slice(varying.isArrayed ? 1 : 0).map(constantIndex);
    const path = (within.includes(undefined) ? within.slice(0, within.indexOf(undefined)) : within) as number[];
    const isExact = path.length + Number(varying.isArrayed) === indices.length;
    const slots = slotsAt(varying, path);
    for (const inst of pointer.users()) {
      if (isAccessChain(inst)) pointers.set(inst, [...indices, ...inst.args().slice(1)]);
      else accesses.push({ inst, kind: kindOf(inst, pointer), indices, path, isExact, slots });
    }
  }
  return accesses;
}

/** One with memory operands may be volatile, or meant for other invocations. */
function kindOf(inst: Instruction, pointer: Instruction): Access["kind"] {
  if (inst.arg0 !== pointer || inst.literals.some((word): boolean => word !== 0)) return "other";
  return inst.op === Op.Load ? "load" : inst.op === Op.Store ? "store" : "other";
}
