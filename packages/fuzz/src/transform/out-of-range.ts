// Code that would be undefined if it ran. It is valid only while its operands are computed, so it tempts a compiler to
// fold them into constants that are not allowed there.
import {
  constantIndex,
  type Instruction,
  isAccessChain,
  laneCount,
  Op,
  partCount,
  partType,
  pointeeOf,
  scalarOf,
  widthOf,
} from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";
import { arrayOf, Builder, isInteger } from "../builder.js";
import { decoy, isMovable } from "./operands.js";
import { addDeadArm, canSplitAt } from "./regions.js";
import type { Transformation } from "./transformation.js";

/** An integer that is no constant, until arithmetic is folded or a variable is promoted. */
export function foldable(b: Builder, random: Random, type: Instruction, value: number | bigint): Instruction {
  if (random.chance(0.6)) return b.with(Op.ISub, b.number(type, BigInt(value) + 3n), 3);
  const local = b.local(type);
  b.store(local, b.number(type, value));
  return b.load(local);
}

function indexOutside(b: Builder, random: Random, length: number): Instruction {
  const index = random.pick([-1, -1, -2, length, length, length + 1, 2 ** 31 - 1, -(2 ** 31)]);
  return foldable(b, random, b.module.types.int(32, b.module.isStructured && random.chance(0.6)), index);
}

/** A copy of an access chain with one index out of range, if it has any that may be computed. */
function strayPointer(b: Builder, random: Random, chain: Instruction): Instruction | undefined {
  const [base, ...indices] = chain.args() as [Instruction, ...Instruction[]];
  let type = pointeeOf(base.valueType) as Instruction;
  const places: [at: number, length: number][] = [];
  for (const [at, index] of indices.entries()) {
    if (type.op !== Op.TypeStruct) places.push([at, partCount(type) ?? 2 ** 30]);
    type = partType(type, constantIndex(index) ?? 0);
  }
  if (places.length === 0) return undefined;
  const [at, length] = random.pick(places);
  return b.emit(chain.op, chain.valueType, [base, ...indices.with(at, indexOutside(b, random, length))]);
}

/** Computes something of the type of `seed`, or gives nothing if it does not suit that type. */
type Hazard = (b: Builder, random: Random, seed: Instruction) => Instruction | undefined;

const elementOutside: Hazard = (b, random, seed) => {
  const type = seed.valueType;
  const length = random.between(2, 4);
  const array = b.local(arrayOf(b.module, type, length));
  const first = random.chance(0.5) ? seed : decoy(b, type, random);
  const parts = tabulate(length, (at: number): Instruction => (at === 0 ? first : decoy(b, type, random)));
  b.store(array, b.emit(Op.CompositeConstruct, array.valueType.arg0, parts));
  return b.load(b.chain(array, type, [indexOutside(b, random, length)]));
};

const laneOutside: Hazard = (b, random, seed) => {
  const type = seed.valueType;
  if (partCount(scalarOf(type)) !== undefined) return undefined;
  if (laneCount(type) > 1) {
    const index = indexOutside(b, random, laneCount(type));
    return b.op(Op.VectorInsertDynamic, seed, decoy(b, scalarOf(type), random), index);
  }
  const pair = b.emit(Op.CompositeConstruct, b.module.types.vector(type, 2), [seed, decoy(b, type, random)]);
  return b.emit(Op.VectorExtractDynamic, type, [pair, indexOutside(b, random, 2)]);
};

const undefinedArithmetic: Hazard = (b, random, seed) => {
  const type = seed.valueType;
  if (!isInteger(type)) return undefined;
  const width = widthOf(type);
  const first = random.chance(0.5) ? seed : foldable(b, random, type, -(1n << BigInt(width - 1)));
  if (random.chance(0.4)) {
    return b.op(random.pick([Op.SDiv, Op.SRem, Op.SMod]), first, foldable(b, random, type, random.pick([0, -1])));
  }
  const op = random.pick([Op.ShiftLeftLogical, Op.ShiftRightLogical, Op.ShiftRightArithmetic]);
  return b.op(op, first, foldable(b, random, type, random.pick([width, width + 1, -1])));
};

/** Puts a block that never runs before a store. It stores out of range, or stores what is undefined. */
export const deadOutOfRange: Transformation = {
  appliesTo: (inst, module) => inst.op === Op.Store && isMovable(module, inst.arg1) && canSplitAt(inst),
  apply(store, random) {
    const b = new Builder(addDeadArm(store, random).terminator);
    const [pointer, value] = [store.arg0, store.arg1];
    const isPlainChain = isAccessChain(pointer) && pointer.decorations.length === 0;
    const stray = isPlainChain && random.chance(0.5) ? strayPointer(b, random, pointer) : undefined;
    const hazard = random.pick([elementOutside, laneOutside, undefinedArithmetic]);
    const stored = stray ? value : (hazard(b, random, value) ?? (elementOutside(b, random, value) as Instruction));
    b.emit(Op.Store, null, [stray ?? pointer, stored, ...store.args().slice(2)], store.literals);
  },
};
