import { Op } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { operandType, type Site, type Table } from "../site.js";
import { isComposite, laneOf, type Operation, POISON, UNDEFINED_BEHAVIOR, type Value } from "../values.js";

/** The literal by which `OpVectorShuffle` leaves a lane undefined. */
export const UNDEFINED_LANE: number = 0xffffffff;

type Parts = readonly Value[];

function poisonLike(value: Value): Value {
  return isComposite(value) ? value.map(poisonLike) : POISON;
}

function select([condition, ifTrue, ifFalse]: Parts): Value {
  if (isComposite(condition)) return condition.map((lane, i) => select([lane, laneOf(ifTrue, i), laneOf(ifFalse, i)]));
  return condition === POISON ? poisonLike(ifTrue as Value) : ((condition ? ifTrue : ifFalse) as Value);
}

function insert(composite: Value, path: readonly number[], depth: number, part: Value): Value {
  const index = path[depth];
  if (index === undefined) return part;
  const parts = (composite as Parts).slice();
  parts[index] = insert(parts[index] as Value, path, depth + 1, part);
  return parts;
}

function dynamicIndex(vector: Value | undefined, index: Value | undefined): number | undefined {
  return index !== POISON && Number(index) < (vector as Parts).length ? Number(index) : undefined;
}

const extractDynamic: Operation = ([vector, index]) => {
  const lane = dynamicIndex(vector, index);
  return lane === undefined ? UNDEFINED_BEHAVIOR : laneOf(vector, lane);
};

const insertDynamic: Operation = ([vector, part, index]) => {
  const lane = dynamicIndex(vector, index);
  return lane === undefined ? UNDEFINED_BEHAVIOR : (vector as Parts).with(lane, part as Value);
};

function shuffle(site: Site): Operation {
  const split = operandType(site, 0).length;
  return ([a, b]) =>
    site.literals.map((lane) =>
      lane === UNDEFINED_LANE ? POISON : lane < split ? laneOf(a, lane) : laneOf(b, lane - split),
    );
}

/** Only a vector is built from fewer operands than it has parts. */
function construct({ type, operands }: Site): Operation | null {
  if (type.length === operands.length) return (parts) => parts.slice();
  return type.length === 0 ? null : (parts) => ([] as Value[]).concat(...parts);
}

/** OpenCL's shuffles, whose masks are values and wrap around. */
const shuffleByMask: Operation = (operands) => {
  const lanes = ([] as Value[]).concat(...operands.slice(0, -1));
  const pick = (index: Value): Value =>
    index === POISON ? POISON : laneOf(lanes, Number(BigInt(index as number | bigint) % BigInt(lanes.length)));
  return (operands.at(-1) as Parts).map(pick);
};

/** Instructions that move or test parts without arithmetic. Poison goes only where its lane goes. */
export function compositeOperations(): Table<Operation> {
  const copy =
    (): Operation =>
    ([value]) =>
      value as Value;
  return [
    [Op.Select, () => select],
    [
      Op.Any,
      () =>
        ([lanes]) =>
          (lanes as Parts).includes(POISON) ? POISON : (lanes as Parts).includes(true),
    ],
    [
      Op.All,
      () =>
        ([lanes]) =>
          (lanes as Parts).includes(POISON) ? POISON : !(lanes as Parts).includes(false),
    ],
    [Op.CopyObject, copy],
    [Op.CopyLogical, copy],
    [Op.ExpectKHR, copy],
    [Op.ArithmeticFenceEXT, copy],
    [Op.CompositeConstruct, construct],
    [
      Op.CompositeConstructReplicateEXT,
      ({ type }) => (type.length === 0 ? null : ([part]) => tabulate(type.length, () => part as Value)),
    ],
    [
      Op.CompositeExtract,
      ({ literals }) =>
        ([whole]) =>
          literals.reduce((value, i) => (value as Parts)[i] as Value, whole as Value),
    ],
    [
      Op.CompositeInsert,
      ({ literals }) =>
        ([part, whole]) =>
          insert(whole as Value, literals, 0, part as Value),
    ],
    [Op.VectorExtractDynamic, () => extractDynamic],
    [Op.VectorInsertDynamic, () => insertDynamic],
    [Op.VectorShuffle, shuffle],
    [
      Op.Transpose,
      ({ type }) =>
        ([matrix]) =>
          tabulate(type.length, (i) => (matrix as Parts).map((column) => laneOf(column, i))),
    ],
    [Op.ClShuffle, () => shuffleByMask],
    [Op.ClShuffle2, () => shuffleByMask],
  ];
}
