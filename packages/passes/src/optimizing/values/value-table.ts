import { type Instruction, isOp, OpClass } from "@spirvana/ir";
import { mayStandFor, mixHash, objectList, sameWords, zeros } from "@spirvana/ir/internal";

/**
 * Finds equal instructions. On a walk down the dominator tree one entry for each shape is enough: a value that does not
 * dominate the block at hand dominates no later block either.
 */
export class ValueTable {
  private readonly entries: Instruction[] = objectList();
  /**
   * Pairs of a hash and a place in `entries`, counted from 1. Open addressing, because a `Map` spends more on growing
   * than this on all.
   */
  private slots: Int32Array;

  /** It starts with room for two thirds of `expected` instructions, since the rest are seldom values to record. */
  constructor(expected: number) {
    this.slots = zeros(2 << (32 - Math.clz32(expected + 1)));
  }

  /** The recorded instruction that gives the same value as `inst`, wherever that is. */
  find(inst: Instruction, hash: number): Instruction | null {
    const place = this.slots[slotOf(this.slots, hash) + 1] as number;
    if (place === 0) return null;
    const earlier = this.entries[place - 1] as Instruction;
    if (earlier === inst || earlier.removed) return null;
    return isSameOperation(earlier, inst) && mayStandFor(earlier, inst) ? earlier : null;
  }

  record(inst: Instruction, hash: number): void {
    const { slots } = this;
    const slot = slotOf(slots, hash);
    slots[slot] = hash;
    slots[slot + 1] = this.entries.push(inst);
    if (3 * this.entries.length > slots.length) this.grow();
  }

  private grow(): void {
    const old = this.slots;
    this.slots = zeros(2 * old.length);
    for (let i = 0; i < old.length; i += 2) {
      if (old[i + 1] === 0) continue;
      const slot = slotOf(this.slots, old[i] as number);
      this.slots[slot] = old[i] as number;
      this.slots[slot + 1] = old[i + 1] as number;
    }
  }
}

function slotOf(slots: Int32Array, hash: number): number {
  const mask = slots.length - 2;
  let slot = hash & mask;
  while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
  return slot;
}

export function hashOf(inst: Instruction): number {
  const { argCount, literals } = inst;
  let hash = mixHash(inst.op, inst.type !== null ? inst.type.id : 0);
  if (isOp(inst.op, OpClass.Commutative)) hash = mixHash(hash, mixHash(0, inst.arg0.id) + mixHash(0, inst.arg1.id));
  else for (let i = 0; i < argCount; i++) hash = mixHash(hash, inst.arg(i).id);
  for (let i = 0; i < literals.length; i++) hash = mixHash(hash, literals[i] as number);
  return hash & 0x3fffffff;
}

/** Whether two instructions do the same to the same arguments, decorations aside. */
function isSameOperation(left: Instruction, right: Instruction): boolean {
  if (!isSameKind(left, right)) return false;
  if (isOp(left.op, OpClass.Commutative) && left.arg0 === right.arg1 && left.arg1 === right.arg0) return true;
  for (let i = 0; i < left.argCount; i++) if (left.arg(i) !== right.arg(i)) return false;
  return true;
}

/** Whether two instructions differ in nothing but their arguments and decorations. */
export function isSameKind(left: Instruction, right: Instruction): boolean {
  if (left.op !== right.op || left.type !== right.type || left.argCount !== right.argCount) return false;
  return sameWords(left.literals, right.literals);
}
