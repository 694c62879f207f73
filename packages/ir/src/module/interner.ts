import { Op } from "../grammar/generated/enums.js";
import { type Instruction, sameWords } from "./instruction.js";
import { appended, NONE } from "./lists.js";

/** Finds the type or constant with a given shape. Those with an identity of their own are left out. */
export class Interner {
  private readonly buckets = new Map<number, readonly Instruction[]>();

  find(
    op: Op,
    type: Instruction | null,
    args: readonly Instruction[],
    literals: readonly number[],
  ): Instruction | undefined {
    let hash = hashWithoutArgs(op, type, literals);
    for (let i = 0; i < args.length; i++) hash = mixHash(hash, (args[i] as Instruction).id);
    const bucket = this.buckets.get(hash >> 1) ?? NONE;
    for (let i = 0; i < bucket.length; i++) {
      const inst = bucket[i] as Instruction;
      if (inst.op !== op || inst.type !== type || inst.removed || hasIdentity(inst)) continue;
      if (sameWords(inst.literals, literals) && hasArgs(inst, args)) return inst;
    }
    return undefined;
  }

  add(inst: Instruction): void {
    if (hasIdentity(inst)) return;
    let hash = hashWithoutArgs(inst.op, inst.type, inst.literals);
    for (let i = 0; i < inst.argCount; i++) hash = mixHash(hash, inst.arg(i).id);
    this.buckets.set(hash >> 1, appended(this.buckets.get(hash >> 1) ?? NONE, inst));
  }
}

/** A decoration sets it apart, unless it is a scalar, vector or matrix type: those may be declared only once. */
function hasIdentity({ op, decorations }: Instruction): boolean {
  return decorations.length !== 0 && (op < Op.TypeVoid || op > Op.TypeMatrix);
}

function hasArgs(inst: Instruction, args: readonly Instruction[]): boolean {
  if (inst.argCount !== args.length) return false;
  for (let i = 0; i < args.length; i++) if (inst.arg(i) !== args[i]) return false;
  return true;
}

/** Folds one more word into a hash. */
export function mixHash(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function hashWithoutArgs(op: Op, type: Instruction | null, literals: readonly number[]): number {
  let hash = mixHash(op << 14, type === null ? 0 : type.id);
  for (let i = 0; i < literals.length; i++) hash = mixHash(hash, (literals[i] as number) | 0);
  return hash;
}
