import {
  type Block,
  Effect,
  type Effects,
  type Instruction,
  isAccessChain,
  isConstant,
  isOp,
  Op,
  OpClass,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { fixedPath } from "../memory/accesses.js";

/** What it costs to run an instruction on a path that did not need it, in rough issue slots; Infinity if it must not. */
function speculationCost(effects: Effects, inst: Instruction): number {
  if (isAccessChain(inst)) return isAlwaysThere(inst) ? 0 : Infinity;
  if (inst.op === Op.Load) return isAlwaysThere(inst.arg0) && effects.of(inst) === Effect.MayTrap ? 1 : Infinity;
  if (effects.of(inst) !== Effect.None || inst.valueType.op === Op.TypePointer) return Infinity;
  return costOf(inst);
}

/** The cost of running all of a block but its terminator, given up once it is over `most`. */
export function blockCost(effects: Effects, block: Block, most: number): number {
  let cost = 0;
  for (let inst = block.first; inst?.next && cost <= most; inst = inst.next) cost += speculationCost(effects, inst);
  return cost;
}

/** A descriptor need not be bound unless it is read, so only inputs and push constants qualify. */
function isAlwaysThere(pointer: Instruction): boolean {
  const variable = isAccessChain(pointer) && fixedPath(pointer) !== null ? pointer.arg0 : pointer;
  if (variable.op !== Op.Variable) return false;
  return storageOf(variable) === StorageClass.Input || storageOf(variable) === StorageClass.PushConstant;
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
