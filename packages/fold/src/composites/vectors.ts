import { type Instruction, isConstant, laneCount, type Module, Op, scalarOf } from "@spirvana/ir";
import { isConstantOrUndef, sameWords } from "@spirvana/ir/internal";
import { isLaneExtract, type Lane, traceLane, UNDEFINED_LANE } from "./lanes.js";

const MOST_STEPS: number = 24;

interface Build {
  readonly op: Op;
  readonly args: Instruction[];
  readonly literals: number[];
}

/**
 * Rebuilds a shuffle, insert or construct as one instruction on the places that its lanes first come from, so that the
 * moves between them die. The form depends only on those places, which is why a second attempt changes nothing.
 */
export function foldVectorBuild(module: Module, inst: Instruction): Instruction | null {
  if (inst.op !== Op.VectorShuffle && !inst.someArg(isMove)) return null;
  const lanes = traceAll(module, inst, MOST_STEPS);
  if (lanes.every(isKnownLane)) return knownVector(module, inst.valueType, lanes);
  if (wholeVectorAt(lanes, 0, inst)?.type === inst.type) return (lanes[0] as Lane).vector;
  const build =
    asConstruct(module, inst, lanes, false) ??
    asShuffle(module, inst, lanes) ??
    asConstruct(module, inst, lanes, true) ??
    (inst.op === Op.VectorShuffle ? asShuffle(module, inst, traceAll(module, inst, 2)) : null);
  if (build === null || isBuiltAs(inst, build)) return null;
  inst.rewrite(build.op, build.args, build.literals);
  return inst;
}

function isMove(value: Instruction): boolean {
  if (value.valueType.op !== Op.TypeVector) return isLaneExtract(value);
  const { op } = value;
  return (
    op === Op.VectorShuffle || op === Op.CompositeInsert || op === Op.CompositeConstruct || isConstantOrUndef(value)
  );
}

function traceAll(module: Module, vector: Instruction, steps: number): Lane[] {
  const count = laneCount(vector.valueType);
  const lanes = [traceLane(module, vector, 0, steps)];
  for (let i = 1; i < count; i++) lanes.push(traceLane(module, vector, i, steps));
  return lanes;
}

function isKnownLane({ vector, scalar }: Lane): boolean {
  return vector === null || (scalar !== null && isConstant(scalar));
}

function knownVector(module: Module, type: Instruction, lanes: readonly Lane[]): Instruction {
  const { constants } = module;
  if (lanes.every(({ vector }): boolean => vector === null)) return constants.undef(type);
  const parts = lanes.map((lane): Instruction => (lane.vector && lane.scalar) ?? constants.undef(scalarOf(type)));
  return constants.composite(type, parts);
}

/** The vector, other than `root`, all of whose lanes stand in order from `start` on. */
function wholeVectorAt(lanes: readonly Lane[], start: number, root: Instruction): Instruction | null {
  const { vector } = lanes[start] as Lane;
  if (vector === null || vector === root) return null;
  for (let i = 0; i < laneCount(vector.valueType); i++) {
    const lane = start + i < lanes.length ? lanes[start + i] : undefined;
    if (lane?.vector !== vector || lane.index !== i) return null;
  }
  return vector;
}

function asConstruct(module: Module, root: Instruction, lanes: readonly Lane[], withExtracts: boolean): Build | null {
  const args: Instruction[] = [];
  for (let at = 0; at < lanes.length; ) {
    const { vector, scalar } = lanes[at] as Lane;
    const whole =
      vector && !isConstantOrUndef(vector) && vector.op !== Op.CompositeConstruct && wholeVectorAt(lanes, at, root);
    const part = whole || (vector !== null ? scalar : module.constants.undef(scalarOf(root.valueType)));
    if (part === null || (!withExtracts && isLaneExtract(part))) return null;
    args.push(part);
    at += laneCount(part.valueType);
  }
  return { op: Op.CompositeConstruct, args, literals: [] };
}

function asShuffle(module: Module, root: Instruction, lanes: readonly Lane[]): Build | null {
  const sources: Instruction[] = [];
  let filler: Instruction | null = null;
  for (let i = 0; i < lanes.length; i++) {
    const lane = lanes[i] as Lane;
    if (lane.vector === null) continue;
    if (isKnownLane(lane)) filler ??= lane.scalar;
    else if (!sources.includes(lane.vector)) sources.push(lane.vector);
  }
  if (sources.includes(root) || sources.length + (filler !== null ? 1 : 0) > 2) return null;
  const first = sources[0] as Instruction;
  // Constant lanes gather in one constant vector, each at its own place.
  const second = filler !== null ? constantLanes(module, root.valueType, lanes, filler) : (sources[1] ?? first);
  const literals = lanes.map((lane: Lane, at: number): number => {
    if (lane.vector === null) return UNDEFINED_LANE;
    if (isKnownLane(lane)) return laneCount(first.valueType) + at;
    return lane.vector === first ? lane.index : laneCount(first.valueType) + lane.index;
  });
  return { op: Op.VectorShuffle, args: [first, second], literals };
}

function constantLanes(module: Module, type: Instruction, lanes: readonly Lane[], filler: Instruction): Instruction {
  const parts = lanes.map(
    (lane): Instruction => (lane.vector !== null && isKnownLane(lane) ? lane.scalar : null) ?? filler,
  );
  return module.constants.composite(type, parts);
}

function isBuiltAs(inst: Instruction, { op, args, literals }: Build): boolean {
  if (inst.op !== op || inst.argCount !== args.length || !sameWords(inst.literals, literals)) return false;
  for (let i = 0; i < args.length; i++) if (args[i] !== inst.arg(i)) return false;
  return true;
}
