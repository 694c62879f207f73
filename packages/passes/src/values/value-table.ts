import { Decoration, Effect, type Instruction, mixHash, Op, sameDecorations, sameWords } from "@spirvana/ir";

/** Effects under which running an instruction again may give another result, or is an event in itself. */
export const NOT_REPEATABLE: Effect = Effect.Reads | Effect.Writes | Effect.Subgroup | Effect.Ordered | Effect.Unique;

/**
 * Finds equal instructions. On a walk down the dominator tree one entry for each shape is enough: a value that does not
 * dominate the block at hand dominates no later block either.
 */
export class ValueTable {
  private readonly entries = new Map<number, Instruction>();

  /** The recorded instruction that gives the same value as `inst`, wherever that is. */
  find(inst: Instruction, hash: number): Instruction | null {
    const earlier = this.entries.get(hash);
    if (!earlier || earlier === inst || earlier.removed) return null;
    return isSameOperation(earlier, inst) && mayStandFor(earlier, inst) ? earlier : null;
  }

  record(inst: Instruction, hash: number): void {
    this.entries.set(hash, inst);
  }
}

/** Whether decorations let one of two equal values replace the other. Full precision may stand in for relaxed. */
export function mayStandFor(earlier: Instruction, inst: Instruction): boolean {
  if (earlier.decorations.length !== 0) return sameDecorations(earlier, inst);
  for (const { kind } of inst.decorations) if (kind !== Decoration.RelaxedPrecision) return false;
  return true;
}

/** Images and samplers are loaded and combined in the block that uses them. */
export function isBoundToBlock(inst: Instruction): boolean {
  const { op } = inst.valueType;
  return op === Op.TypeImage || op === Op.TypeSampler || op === Op.TypeSampledImage;
}

export function hashOf(inst: Instruction): number {
  const { operands, literals } = inst;
  let hash = mixHash(inst.op, inst.type ? inst.type.id : 0);
  if (isCommutative(inst.op)) hash = mixHash(hash, mixHash(0, inst.arg(0).id) + mixHash(0, inst.arg(1).id));
  else for (let i = 0; i < operands.length; i++) hash = mixHash(hash, inst.arg(i).id);
  for (let i = 0; i < literals.length; i++) hash = mixHash(hash, literals[i] as number);
  return hash & 0x3fffffff;
}

/** Whether two instructions do the same to the same arguments, decorations aside. */
export function isSameOperation(left: Instruction, right: Instruction): boolean {
  if (!isSameKind(left, right)) return false;
  if (isCommutative(left.op) && left.arg(0) === right.arg(1) && left.arg(1) === right.arg(0)) return true;
  for (let i = 0; i < left.argCount; i++) if (left.arg(i) !== right.arg(i)) return false;
  return true;
}

/** Whether two instructions differ in nothing but their arguments and decorations. */
export function isSameKind(left: Instruction, right: Instruction): boolean {
  if (left.op !== right.op || left.type !== right.type || left.argCount !== right.argCount) return false;
  return sameWords(left.literals, right.literals);
}

/** `FMin` and `FMax` are left out: given a NaN, a device may always return the same one of their operands. */
export function isCommutative(op: Op): boolean {
  switch (op) {
    case Op.IAdd:
    case Op.IMul:
    case Op.FAdd:
    case Op.FMul:
    case Op.Dot:
    case Op.BitwiseAnd:
    case Op.BitwiseOr:
    case Op.BitwiseXor:
    case Op.LogicalAnd:
    case Op.LogicalOr:
    case Op.LogicalEqual:
    case Op.LogicalNotEqual:
    case Op.IEqual:
    case Op.INotEqual:
    case Op.FOrdEqual:
    case Op.FUnordEqual:
    case Op.FOrdNotEqual:
    case Op.FUnordNotEqual:
    case Op.GlslUMin:
    case Op.GlslUMax:
    case Op.GlslSMin:
    case Op.GlslSMax:
      return true;
    default:
      return false;
  }
}
