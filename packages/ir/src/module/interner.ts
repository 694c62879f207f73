import { Op } from "../grammar/generated/enums.js";
import { type Instruction, sameWords } from "./instruction.js";

/** Finds the type or constant with a given shape. Those with an identity of their own are left out. */
export class Interner {
  private readonly buckets = new Map<number, Instruction[]>();

  find(
    op: Op,
    type: Instruction | null,
    args: readonly Instruction[],
    literals: readonly number[],
  ): Instruction | undefined {
    const bucket = this.buckets.get(hashShape(op, type, args, literals));
    if (!bucket) return undefined;
    for (const inst of bucket) {
      if (inst.op !== op || inst.type !== type || inst.removed || hasIdentity(inst)) continue;
      if (sameWords(inst.literals, literals) && hasArgs(inst, args)) return inst;
    }
    return undefined;
  }

  add(inst: Instruction): void {
    if (hasIdentity(inst)) return;
    const hash = hashShape(inst.op, inst.type, inst.args(), inst.literals);
    const bucket = this.buckets.get(hash);
    if (bucket) bucket.push(inst);
    else this.buckets.set(hash, [inst]);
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

function hashShape(
  op: Op,
  type: Instruction | null,
  args: readonly Instruction[],
  literals: readonly number[],
): number {
  let hash = mixHash(mixHash(0, op), type ? type.id : 0);
  for (const arg of args) hash = mixHash(hash, arg.id);
  for (const word of literals) hash = mixHash(hash, word);
  return hash & 0x3fffffff;
}
