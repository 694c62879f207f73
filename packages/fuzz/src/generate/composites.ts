import { type Instruction, laneCount, Op, partCount, partType, scalarOf } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { SPIRV_1_4, UNDEFINED_LANE } from "../builder.js";
import { laneByLane, lookUp } from "./idioms.js";
import { loadOf } from "./memory.js";
import { anyPath, pathTo } from "./paths.js";
import { below, value } from "./values.js";
import type { Production, Productions, Writer } from "./writer.js";

/** Only one part of a composite is given the full depth, so that the size of an expression stays near linear. */
function partValue(w: Writer, type: Instruction, depth: number): Instruction {
  return value(w, type, w.random.chance(0.3) ? depth : 0);
}

const select: Production = (w, type, depth) => {
  const isAggregate = partCount(scalarOf(type)) !== undefined;
  const isModern = w.module.version >= SPIRV_1_4;
  if (isAggregate && !isModern) return undefined;
  const bool = w.module.types.bool();
  const condition = value(w, isModern && w.random.chance(0.5) ? bool : w.shapedLike(type, bool), Math.max(depth, 1));
  return w.emit(Op.Select, type, [condition, partValue(w, type, depth), partValue(w, type, depth)]);
};

const construct: Production = (w, type, depth) => {
  const count = partCount(type);
  if (count === undefined) return undefined;
  if (type.op !== Op.TypeVector) {
    return w.emit(
      Op.CompositeConstruct,
      type,
      tabulate(count, (index) => partValue(w, partType(type, index), depth)),
    );
  }
  if (w.random.chance(0.25))
    return w.emit(Op.CompositeConstruct, type, new Array(count).fill(value(w, type.arg0, depth)));
  const parts: Instruction[] = [];
  for (let rest = count; rest > 0; rest -= laneCount((parts.at(-1) as Instruction).valueType)) {
    const lanes = w.random.chance(0.7) ? 1 : w.random.between(1, Math.min(rest, count - 1));
    parts.push(partValue(w, w.module.types.vector(type.arg0, lanes), depth));
  }
  return w.emit(Op.CompositeConstruct, type, parts);
};

/** Takes a composite apart and puts it together again, now and then with a part out of place. */
const rebuild: Production = (w, type, depth) => {
  const count = partCount(type);
  if (count === undefined) return undefined;
  const source = value(w, type, depth);
  const parts = tabulate(count, (index: number): Instruction => {
    if (w.random.chance(0.1)) return value(w, partType(type, index), 0);
    return w.extract(source, type.op !== Op.TypeStruct && w.random.chance(0.2) ? w.random.below(count) : index);
  });
  if (w.random.chance(0.5)) return w.emit(Op.CompositeConstruct, type, parts);
  let built = w.module.constants.undef(type);
  for (const index of w.random.shuffled(tabulate(count, Number))) {
    built = w.emit(Op.CompositeInsert, type, [parts[index] as Instruction, built], [index]);
  }
  return built;
};

const extract: Production = (w, type, depth) => {
  const holds = (whole: Instruction): boolean => whole !== type && pathTo(w.random, whole, type) !== undefined;
  const known = w.random.chance(0.5) ? w.recall(holds) : undefined;
  const whole = known?.valueType ?? w.random.pick(w.program.types.filter(holds));
  if (!whole) return undefined;
  return w.emit(Op.CompositeExtract, type, [known ?? value(w, whole, depth)], pathTo(w.random, whole, type));
};

const insert: Production = (w, type, depth) => {
  if (partCount(type) === undefined) return undefined;
  const { path, part } = anyPath(w.random, type, 1);
  return w.emit(Op.CompositeInsert, type, [partValue(w, part, depth), value(w, type, depth)], path);
};

function anyVector(w: Writer, type: Instruction, depth: number): Instruction {
  const lanes = laneCount(type) > 1 && w.random.chance(0.6) ? laneCount(type) : w.random.between(2, 4);
  return value(w, w.module.types.vector(scalarOf(type), lanes), depth);
}

const shuffle: Production = (w, type, depth) => {
  if (type.op !== Op.TypeVector) return undefined;
  const { random } = w;
  const first = anyVector(w, type, depth);
  const second = random.chance(0.5) ? first : anyVector(w, type, random.below(depth + 1));
  const available = laneCount(first.valueType) + laneCount(second.valueType);
  const lanes = tabulate(laneCount(type), (lane: number): number =>
    random.chance(0.3) ? lane : random.below(available),
  );
  if (random.chance(0.8)) return w.emit(Op.VectorShuffle, type, [first, second], lanes);
  const hole = random.below(lanes.length);
  const holed = w.emit(Op.VectorShuffle, type, [first, second], lanes.with(hole, UNDEFINED_LANE));
  return w.emit(Op.CompositeInsert, type, [value(w, type.arg0, 0), holed], [hole]);
};

const dynamicLane: Production = (w, type, depth) => {
  if (partCount(scalarOf(type)) !== undefined) return undefined;
  const vector = laneCount(type) === 1 ? anyVector(w, type, depth) : value(w, type, depth);
  const index = below(w, w.uint, laneCount(vector.valueType), 0);
  if (laneCount(type) === 1) return w.emit(Op.VectorExtractDynamic, type, [vector, index]);
  return w.op(Op.VectorInsertDynamic, vector, value(w, type.arg0, 0), index);
};

/** Ways to make a value of any type by moving others. */
export const MOVES: Productions = [
  [3, select],
  [4, construct],
  [1.5, rebuild],
  [4, extract],
  [3, insert],
  [4, shuffle],
  [1, dynamicLane],
  [2, (w, type) => loadOf(w, type)],
  [0.5, (w, type, depth) => lookUp(w, type, depth)],
  [2, (w, type, depth) => laneByLane(w, type, depth)],
  [0.4, (w, type, depth) => w.op(Op.CopyObject, value(w, type, depth))],
];
