import { ImageOperands, type Instruction, isOp, OpClass } from "@spirvana/ir";
import { instructionInfo } from "@spirvana/ir/internal";

/** How many ids follow each bit of the mask that has any. */
const ID_COUNTS: ReadonlyMap<ImageOperands, number> = new Map([
  [ImageOperands.Bias, 1],
  [ImageOperands.Lod, 1],
  [ImageOperands.Grad, 2],
  [ImageOperands.ConstOffset, 1],
  [ImageOperands.Offset, 1],
  [ImageOperands.ConstOffsets, 1],
  [ImageOperands.Sample, 1],
  [ImageOperands.MinLod, 1],
  [ImageOperands.MakeTexelAvailable, 1],
  [ImageOperands.MakeTexelVisible, 1],
  [ImageOperands.Offsets, 1],
]);

/** The first id of one of an instruction's image operands, if it has that. */
export function imageOperand(inst: Instruction, bit: ImageOperands): Instruction | undefined {
  const has = (inst.literals[0] ?? 0) & bit && isOp(inst.op, OpClass.HasTexelMask);
  return has ? inst.arg(positionOf(inst, bit)) : undefined;
}

/** Gives an instruction one of the image operands that take ids or, with no ids, takes it away. */
export function setImageOperand(inst: Instruction, bit: ImageOperands, ids: readonly Instruction[]): void {
  const old = inst.literals[0] ?? 0;
  const mask = ids.length === 0 ? old & ~bit : old | bit;
  const args = inst.args().toSpliced(positionOf(inst, bit), old & bit ? (ID_COUNTS.get(bit) as number) : 0, ...ids);
  inst.rewrite(inst.op, args, mask === 0 ? [] : [mask]);
}

/** Spells an `Offset` that is constant `ConstOffset`, and says whether there was one. */
export function useConstantOffset(inst: Instruction): boolean {
  const offset = imageOperand(inst, ImageOperands.Offset);
  if (!offset || !isOp(offset.op, OpClass.Constant)) return false;
  setImageOperand(inst, ImageOperands.Offset, []);
  setImageOperand(inst, ImageOperands.ConstOffset, [offset]);
  return true;
}

function positionOf(inst: Instruction, bit: ImageOperands): number {
  let position = instructionInfo(inst.op)?.leadingIds ?? 0;
  for (const [other, count] of ID_COUNTS) if (other < bit && (inst.literals[0] ?? 0) & other) position += count;
  return position;
}
