import { type Block, type Instruction, isAccessChain, isConstant, isOp, type Motion, Op, OpClass } from "@spirvana/ir";

/** The cost of running all of a block but its terminator where it is not needed, given up once it is over `most`. */
export function blockCost(motion: Motion, block: Block, most: number): number {
  let cost = 0;
  for (let inst = block.first; inst?.next && cost <= most; inst = inst.next) {
    if (!motion.maySpeculate(inst)) return Infinity;
    cost += isAccessChain(inst) ? 0 : inst.op === Op.Load ? 1 : costOf(inst);
  }
  return cost;
}

/** Moves all of a block but its terminator to before `anchor`. */
export function speculateBlock(motion: Motion, block: Block, anchor: Instruction): void {
  while (block.first?.next) motion.speculate(block.first, anchor);
}

const EXPENSIVE: number = 16;

/** What a pure instruction costs: nothing to move data, 1 for a plain operation on each lane, and more for the rest. */
export function costOf(inst: Instruction): number {
  const { op } = inst;
  if (op === Op.VectorExtractDynamic || op === Op.VectorInsertDynamic) return EXPENSIVE;
  if (isOp(op, OpClass.Move) || op === Op.Bitcast || op === Op.Undef) return 0;
  if (op === Op.FDiv) return isConstant(inst.arg1) ? 1 : 4;
  if (op === Op.Dot || op === Op.GlslFMix) return 2;
  return isOp(op, OpClass.Cheap) ? 1 : EXPENSIVE;
}
