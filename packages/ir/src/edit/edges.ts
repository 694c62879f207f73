import { Op } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import type { Instruction } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import type { Module } from "../module/module.js";
import { containsType, isHandleType, isPointerType } from "../module/types.js";
import { isPlainData } from "../module/value-kinds.js";
import { carryExactly } from "./inherit.js";

/** Gives a block a terminator, in place of any that it has. Phis on new edges get placeholders, as in `setTargets`. */
export function terminate(
  block: Block,
  op: Op,
  args: readonly Instruction[],
  targets: readonly Block[],
  literals: readonly number[] = NONE,
): void {
  if (block.last !== null) block.last.rewrite(op, args, literals);
  else block.insert(block.fn.module.create(op, null, args, literals), null);
  block.setTargets(targets);
}

/** Ends a block with a plain branch. */
export function branchTo(block: Block, target: Block): void {
  terminate(block, Op.Branch, NONE, [target]);
}

/** Makes a block that ends in a plain branch the header of a construct that can be left by a break. */
export function makeBreakable(header: Block, merge: Block): void {
  const { constants, types } = header.fn.module;
  header.terminator.rewrite(Op.Switch, [constants.zero(types.int(32, false))]);
  header.setMerge(merge);
}

/** The value that a phi has when control comes from `from`. */
export function incoming(phi: Instruction, from: Block): Instruction {
  return phi.arg((phi.block as Block).indexOfPredecessor(from));
}

/** Sets each phi of `target` to `valueFor(phi)` on the edge from `from`. */
export function setIncoming(target: Block, from: Block, valueFor: (phi: Instruction) => Instruction): void {
  const index = target.indexOfPredecessor(from);
  for (let phi = target.first; phi?.op === Op.Phi; phi = phi.next) phi.setArg(index, valueFor(phi));
}

/** Adds a phi to a block, with `valueFrom` giving its value for each predecessor. */
export function addPhi(block: Block, type: Instruction, valueFrom: (from: Block) => Instruction): Instruction {
  const { module } = block.fn;
  return block.insert(
    carryExactly(module, module.create(Op.Phi, type, block.predecessors.map(valueFrom))),
    block.first,
  );
}

/** A value for an edge on which nobody reads it. Logical pointers may be null but not undefined. */
export function unreadValue(module: Module, type: Instruction): Instruction {
  const mustBeNull =
    !isPlainData(module, type) && containsType(type, isPointerType) && !containsType(type, isHandleType);
  return mustBeNull ? module.constants.zero(type) : module.constants.undef(type);
}

/** Sends the edge from `from` to `old` to `target` instead. Phis on a new edge get placeholders. */
export function redirect(from: Block, old: Block, target: Block): void {
  from.setTargets(from.targets.map((block: Block): Block => (block === old ? target : block)));
}

/** Routes the edges from `sources` to `target` through a new block, which it returns. Phis keep their meaning. */
export function interpose(target: Block, sources: readonly Block[]): Block {
  const between = target.fn.addBlock();
  const indices = sources.map((from: Block): number => target.indexOfPredecessor(from));
  const values = new Map(
    target.phis().map((phi): [Instruction, Instruction[]] => [phi, indices.map((i): Instruction => phi.arg(i))]),
  );
  for (const from of sources) redirect(from, target, between);
  branchTo(between, target);
  setIncoming(target, between, (phi: Instruction): Instruction => {
    const { module } = target.fn;
    const args = values.get(phi) as Instruction[];
    if (args.length < 2) return args[0] ?? unreadValue(module, phi.valueType);
    return between.insert(module.copy(phi, args), between.first);
  });
  return between;
}
