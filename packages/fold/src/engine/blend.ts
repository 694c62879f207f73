import { type Instruction, isConstant, laneCount, Op } from "@spirvana/ir";
import { laneBits } from "../language/lanes.js";

/** A select whose condition is a constant vector only picks lanes, so it becomes a shuffle, which may collapse further. */
export function foldBlend(select: Instruction): Instruction | null {
  const condition = select.arg0;
  const count = laneCount(condition.valueType);
  if (count === 1 || !isConstant(condition) || select.decorations.length !== 0) return null;
  const picks: number[] = [];
  for (let lane = 0; lane < count; lane++) {
    const bit = laneBits(condition, lane);
    if (bit === undefined) return null;
    picks.push(bit ? lane : count + lane);
  }
  select.rewrite(Op.VectorShuffle, [select.arg1, select.arg(2)], picks);
  return select;
}
