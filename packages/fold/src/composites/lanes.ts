import { type Instruction, laneCount, type Module, Op } from "@spirvana/ir";
import { hasUncountedLanes, isConstantOrUndef, isTransparent } from "@spirvana/ir/internal";

/** What `OpVectorShuffle` has for a lane that it leaves undefined. It is never an index. */
export const UNDEFINED_LANE: number = 0xffffffff;

/** Where one lane of a vector comes from. */
export interface Lane {
  /** The last vector on the way that holds it, and where. Null if the lane is undefined. */
  vector: Instruction | null;
  index: number;
  /** The last scalar on the way that equals it. */
  scalar: Instruction | null;
}

export function isLaneExtract(inst: Instruction): boolean {
  return inst.op === Op.CompositeExtract && inst.arg0.valueType.op === Op.TypeVector && isTransparent(inst);
}

/** Follows a lane back through at most `steps` shuffles, inserts and constructs. */
export function traceLane(module: Module, vector: Instruction, index: number, steps: number): Lane {
  const lane: Lane = { vector, index, scalar: null };
  for (let step = 0; step < steps && lane.vector !== null && stepBack(lane, lane.vector); step++);
  if (lane.vector !== null && isConstantOrUndef(lane.vector))
    lane.scalar = module.constants.part(lane.vector, lane.index);
  if (lane.scalar?.op === Op.Undef) lane.vector = null;
  return lane;
}

function stepBack(lane: Lane, vector: Instruction): boolean {
  if (!isTransparent(vector)) return false;
  switch (vector.op) {
    case Op.VectorShuffle: {
      if (hasUncountedLanes(vector.arg0) || hasUncountedLanes(vector.arg1)) return false;
      const pick = vector.literal(lane.index);
      const firstLanes = laneCount(vector.arg0.valueType);
      if (pick === UNDEFINED_LANE) return moveTo(lane, null, 0);
      return pick < firstLanes ? moveTo(lane, vector.arg0, pick) : moveTo(lane, vector.arg1, pick - firstLanes);
    }
    case Op.CompositeInsert:
      return vector.literal(0) === lane.index ? reach(lane, vector.arg0) : moveTo(lane, vector.arg1, lane.index);
    case Op.CompositeConstruct: {
      let index = lane.index;
      for (let i = 0; i < vector.argCount; i++) {
        const value = vector.arg(i);
        if (hasUncountedLanes(value)) return false;
        const lanes = laneCount(value.valueType);
        if (index < lanes) return lanes === 1 ? reach(lane, value) : moveTo(lane, value, index);
        index -= lanes;
      }
      return false;
    }
    default:
      return false;
  }
}

function moveTo(lane: Lane, vector: Instruction | null, index: number): true {
  lane.vector = vector;
  lane.index = index;
  return true;
}

function reach(lane: Lane, scalar: Instruction): boolean {
  lane.scalar = scalar;
  return isLaneExtract(scalar) && moveTo(lane, scalar.arg0, scalar.literal(0));
}
