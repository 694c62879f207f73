import {
  addPhi,
  type Block,
  Decoration,
  type DominatorTree,
  decorate,
  Effect,
  effectsOfOp,
  hasDecoration,
  type Instruction,
  isConstant,
  isOp,
  Motion,
  Op,
  OpClass,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { isPlainData, sameDecorations } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { CostModel } from "../../shared/values/cost-model.js";
import { forwardValue } from "../../shared/values/forward.js";
import { costOf } from "../../shared/values/speculation.js";
import { isSameKind } from "./value-table.js";

/**
 * Where every way into a join ends by doing the same, does it once after the join: `phi(a * k, b * k)` becomes
 * `phi(a, b) * k`, and stores to one place become one store. At most one operand may differ.
 */
export const sinkCommon: FunctionPass = functionPass("sink-common", (fn, { effects, worklist }): boolean => {
  const { dominators } = fn;
  const motion = new Motion(fn, effects);
  const model = new CostModel(fn);
  let changed = false;
  for (let i = 0; i < dominators.preorder.length; i++) {
    const join = dominators.preorder[i] as Block;
    if (join.predecessors.length < 2 || !(worklist.has(join) || worklist.hasAny(join.predecessors))) continue;
    if (hasOnlyForwardEdges(join, dominators) && sinkInto(join, motion, model)) changed = true;
  }
  return changed;
});

function hasOnlyForwardEdges(join: Block, dominators: DominatorTree): boolean {
  const { predecessors } = join;
  for (let i = 0; i < predecessors.length; i++) {
    const from = predecessors[i] as Block;
    if (!dominators.isReachable(from) || dominators.dominates(join, from)) return false;
  }
  return true;
}

function sinkInto(join: Block, motion: Motion, model: CostModel): boolean {
  const start = join.firstOrdinary;
  // Each sunk instruction goes before those sunk so far, which may use it.
  let anchor = start;
  for (let store = sinkStores(join, motion, model); store !== null; store = sinkStores(join, motion, model)) {
    motion.move(store, anchor);
    anchor = store;
  }
  const phis = join.phis();
  for (let i = 0; i < phis.length; i++) {
    const phi = phis[i] as Instruction;
    const sunk =
      endsEachWay(phi, join, motion) && !hasDecoration(phi, Decoration.NonUniform) && sink(join, phi.args(), phis);
    if (!sunk) continue;
    motion.move(sunk, anchor);
    anchor = sunk;
    const originals = phi.args();
    forwardValue(join.fn.module, phi, sunk);
    for (const original of originals) original.remove();
  }
  return anchor !== start;
}

function endsEachWay(phi: Instruction, join: Block, motion: Motion): boolean {
  for (let way = 0; way < phi.argCount; way++) {
    const value = phi.arg(way);
    if (value.block !== join.predecessors[way] || !value.hasOneUse || !isPlainWork(value.op)) return false;
    if (!motion.mayMove(value, join)) return false;
  }
  return true;
}

/** What touches no memory may cross whatever ends its block. */
function isPlainWork(op: Op): boolean {
  return isOp(op, OpClass.Computes | OpClass.Move) && effectsOfOp(op) === Effect.None;
}

/** A driver keeps these in registers, so it makes a phi of the stores anyway. */
const IN_REGISTERS: readonly StorageClass[] = [StorageClass.Function, StorageClass.Private, StorageClass.Output];

function sinkStores(join: Block, motion: Motion, model: CostModel): Instruction | null {
  if ((join.predecessors[0] as Block).terminator.previous?.op !== Op.Store) return null;
  const stores: Instruction[] = [];
  for (const { terminator, successors, continueTarget } of join.predecessors) {
    const store = terminator.previous;
    if (successors.length !== 1 || continueTarget !== null || store?.op !== Op.Store || !motion.mayMove(store, join))
      return null;
    if (store.arg0 !== (stores[0] ?? store).arg0 || hasDecoration(store.arg1, Decoration.FPRoundingMode)) return null;
    stores.push(store);
  }
  const { arg0: pointer, arg1: value } = stores[0] as Instruction;
  const needsPhi = !IN_REGISTERS.includes(storageOf(pointer)) && stores.some(({ arg1 }): boolean => arg1 !== value);
  if (needsPhi && model.movesFor(value, join) > stores.length) return null;
  const sunk = sink(join, stores, []);
  if (sunk !== null) for (const store of stores) store.remove();
  return sunk;
}

/** One instruction, in no block yet, for `originals`, which are in the order of the join's predecessors. */
function sink(join: Block, originals: readonly Instruction[], newPhis: Instruction[]): Instruction | null {
  const { module } = join.fn;
  const first = originals[0] as Instruction;
  if (!originals.every((other): boolean => isSameKind(other, first) && sameDecorations(other, first))) return null;
  const args = first.args();
  const differing = [...args.keys()].filter((i): boolean =>
    originals.some((other): boolean => other.arg(i) !== args[i]),
  );
  if (differing.length > 1) return null;
  for (const index of differing) {
    const values = originals.map((other: Instruction): Instruction => other.arg(index));
    const type = first.arg(index).valueType;
    if (values.some((value): boolean => value.type !== type) || !isPlainData(module, type)) return null;
    // A phi of something wider costs more moves, and a driver does much better with a constant divisor or exponent.
    if (
      first.op === Op.CompositeExtract ||
      (index === 1 && first.type !== null && (first.op === Op.FDiv || costOf(first) > 2) && values.some(isConstant))
    )
      return null;
    let next = 0;
    args[index] = addPhi(join, type, (): Instruction => values[next++] as Instruction);
    if (hasDecoration(first, Decoration.RelaxedPrecision)) decorate(args[index], Decoration.RelaxedPrecision);
    newPhis.push(args[index]);
  }
  return module.copy(first, args);
}
