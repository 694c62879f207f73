import {
  addPhi,
  type Block,
  Decoration,
  type DominatorTree,
  decorate,
  Effect,
  type Effects,
  effectsOfOp,
  hasDecoration,
  type Instruction,
  isConstant,
  isOp,
  isPlainData,
  Op,
  OpClass,
  sameDecorations,
} from "@spirvana/ir";
import { costOf } from "../control/speculation.js";
import { needsUniformIndex } from "../memory/uniform-indices.js";
import { type FunctionPass, functionPass } from "../runner/pass.js";
import { forwardValue } from "./forward.js";
import { isSameKind } from "./value-table.js";

/**
 * Where every way into a join ends by doing the same, does it once after the join: `phi(a * k, b * k)` becomes
 * `phi(a, b) * k`, and stores to one place become one store. At most one operand may differ.
 */
export const sinkCommon: FunctionPass = functionPass("sink-common", (fn, { effects }): boolean => {
  const { dominators } = fn;
  let changed = false;
  for (let i = 0; i < dominators.preorder.length; i++) {
    const join = dominators.preorder[i] as Block;
    if (join.predecessors.length > 1 && hasOnlyForwardEdges(join, dominators) && sinkInto(join, effects))
      changed = true;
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

function sinkInto(join: Block, effects: Effects): boolean {
  const start = join.firstOrdinary;
  // Each sunk instruction goes before those sunk so far, which may use it.
  let anchor = start;
  for (let store = sinkStores(join, effects); store !== null; store = sinkStores(join, effects)) {
    anchor = join.insert(store, anchor);
  }
  const phis = join.phis();
  for (let i = 0; i < phis.length; i++) {
    const phi = phis[i] as Instruction;
    const sunk = endsEachWay(phi, join) && !hasDecoration(phi, Decoration.NonUniform) && sink(join, phi.args(), phis);
    if (!sunk) continue;
    anchor = join.insert(sunk, anchor);
    const originals = phi.args();
    forwardValue(join.fn.module, phi, sunk);
    for (const original of originals) original.remove();
  }
  return anchor !== start;
}

function endsEachWay(phi: Instruction, { predecessors }: Block): boolean {
  for (let way = 0; way < phi.argCount; way++) if (!isSinkable(phi.arg(way), predecessors[way])) return false;
  return true;
}

function isSinkable(value: Instruction, from: Block | undefined): boolean {
  const isPure = isOp(value.op, OpClass.Computes | OpClass.Move) && effectsOfOp(value.op) === Effect.None;
  return isPure && value.block === from && value.hasOneUse;
}

function sinkStores(join: Block, effects: Effects): Instruction | null {
  if ((join.predecessors[0] as Block).terminator.previous?.op !== Op.Store) return null;
  const stores: Instruction[] = [];
  for (const { terminator, successors, continueTarget } of join.predecessors) {
    const store = terminator.previous;
    if (
      successors.length !== 1 ||
      continueTarget !== null ||
      store?.op !== Op.Store ||
      effects.of(store) & Effect.Ordered
    )
      return null;
    if (store.arg0 !== (stores[0] ?? store).arg0 || hasDecoration(store.arg1, Decoration.FPRoundingMode)) return null;
    stores.push(store);
  }
  const sunk = needsUniformIndex((stores[0] as Instruction).arg0) ? null : sink(join, stores, []);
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
