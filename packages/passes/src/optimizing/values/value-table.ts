import { type Instruction, isOp, OpClass } from "@spirvana/ir";
import { mayStandFor, mixHash, sameWords } from "@spirvana/ir/internal";

const EMPTY_TABLE: readonly (number | Instruction | null)[] = new Array<null>(64).fill(null);
const MOST_UNPLANNED: number = 256;

/**
 * Finds equal instructions. On a walk down the dominator tree one entry for each shape is enough: a value that does not
 * dominate the block at hand dominates no later block either.
 */
export class ValueTable {
  /** Pairs of a hash and an instruction. Open addressing, because a `Map` spends more on growing than this on all. */
  private table: (number | Instruction | null)[];
  private count: number = 0;

  /** A table for many instructions starts at its full size, since growing would cost more than filling it. */
  constructor(expected: number = 0) {
    this.table =
      expected < MOST_UNPLANNED ? EMPTY_TABLE.slice() : new Array(4 << (32 - Math.clz32(expected))).fill(null);
  }

  /** The recorded instruction that gives the same value as `inst`, wherever that is. */
  find(inst: Instruction, hash: number): Instruction | null {
    const earlier = this.table[placeOf(this.table, hash) + 1] as Instruction | null;
    if (earlier === null || earlier === inst || earlier.removed) return null;
    return isSameOperation(earlier, inst) && mayStandFor(earlier, inst) ? earlier : null;
  }

  record(inst: Instruction, hash: number): void {
    const { table } = this;
    const place = placeOf(table, hash);
    const isNew = table[place] === null;
    table[place] = hash;
    table[place + 1] = inst;
    if (isNew && 4 * ++this.count > table.length) this.grow();
  }

  private grow(): void {
    const old = this.table;
    const table = new Array<number | Instruction | null>(4 * old.length).fill(null);
    for (let i = 0; i < old.length; i += 2) {
      const hash = old[i] as number | null;
      if (hash === null) continue;
      const place = placeOf(table, hash);
      table[place] = hash;
      table[place + 1] = old[i + 1] as Instruction;
    }
    this.table = table;
  }
}

function placeOf(table: readonly unknown[], hash: number): number {
  const mask = table.length - 2;
  let place = hash & mask;
  while (table[place] !== null && table[place] !== hash) place = (place + 2) & mask;
  return place;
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
