import { builderBefore, type Instruction, LIMITS, type Module, Op, partCount, partType } from "@spirvana/ir";
import { isConstantOrUndef, isPlainData, isTransparent } from "@spirvana/ir/internal";
import { traceLane } from "./lanes.js";
import { narrowCopyLogical } from "./logical-copies.js";

/** Bounds the walk down a chain of inserts, so that reading every element of a long one stays near linear. */
const MOST_STEPS: number = 128;

/** Makes an extract read from the place where its part was put, or replaces it with that part. */
export function foldExtract(module: Module, inst: Instruction): Instruction | null {
  let source = inst.arg0;
  let path = inst.literals;
  for (let step = 0; step < MOST_STEPS && path.length !== 0 && isTransparent(source); step++) {
    const index = path[0] as number;
    if (source.op === Op.CompositeExtract && source.literals.length + path.length <= LIMITS.indices) {
      path = source.literals.concat(path);
      source = source.arg0;
    } else if (source.valueType.op === Op.TypeVector) {
      if (!isVectorBuild(source.op) && !isConstantOrUndef(source)) break;
      const lane = traceLane(module, source, index, MOST_STEPS);
      if (lane.vector === null) return module.constants.undef(inst.valueType);
      if (lane.scalar !== null) return lane.scalar;
      if (lane.vector === source) break;
      source = lane.vector;
      path = [lane.index];
    } else if (partCount(source.valueType) === undefined) {
      break;
    } else if (source.op === Op.CompositeInsert) {
      const shared = commonPrefix(source.literals, path);
      if (shared === source.literals.length) {
        path = path.slice(shared);
        source = source.arg0;
      } else if (shared < path.length) source = source.arg1;
      else break;
    } else if (source.op === Op.CompositeConstruct) {
      source = source.arg(index);
      path = path.slice(1);
    } else if (source.op === Op.Transpose && path.length === 2) {
      source = source.arg0;
      path = path.toReversed();
    } else if (isConstantOrUndef(source) && isPlainData(module, partType(source.valueType, index))) {
      source = module.constants.part(source, index);
      path = path.slice(1);
    } else if (source.op === Op.CopyLogical && typeAt(source.arg0.valueType, path) === inst.type) {
      source = source.arg0;
    } else break;
  }
  if (path.length === 0) return source;
  if (source !== inst.arg0) {
    inst.rewrite(Op.CompositeExtract, [source], path);
    return inst;
  }
  if (source.op === Op.CopyLogical) return narrowCopyLogical(inst, source);
  return source.op === Op.CompositeInsert ? narrowInsert(inst, source) : lowHalfAlone(inst, source);
}

function isVectorBuild(op: Op): boolean {
  return op === Op.VectorShuffle || op === Op.CompositeConstruct || op === Op.CompositeInsert;
}

export function commonPrefix(left: readonly number[], right: readonly number[]): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}

export function typeAt(type: Instruction, path: readonly number[]): Instruction {
  return path.reduce(partType, type);
}

/** Reading the part that an insert just changed becomes changing the part, which leaves the whole alone. */
function narrowInsert(inst: Instruction, insert: Instruction): Instruction | null {
  const path = inst.literals;
  if (!insert.hasOneUse || !isTransparent(insert) || commonPrefix(insert.literals, path) !== path.length) return null;
  const part = builderBefore(inst).extract(insert.arg1, path);
  inst.rewrite(Op.CompositeInsert, [insert.arg0, part], insert.literals.slice(path.length));
  return inst;
}

/** A carrying or extended operation whose high member nobody reads is the plain one. */
function lowHalfAlone(inst: Instruction, pair: Instruction): Instruction | null {
  const plain = plainFormOf(pair.op);
  if (plain === undefined || inst.literals.length !== 1) return null;
  if (pair.someUser((user): boolean => user.op !== Op.CompositeExtract || (user.literal(0) !== 0 && user.isUsed)))
    return null;
  inst.rewrite(plain, pair.args());
  inst.decorations = [];
  return inst;
}

function plainFormOf(op: Op): Op | undefined {
  if (op === Op.IAddCarry) return Op.IAdd;
  if (op === Op.ISubBorrow) return Op.ISub;
  return op === Op.UMulExtended || op === Op.SMulExtended ? Op.IMul : undefined;
}
