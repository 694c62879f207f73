import {
  type Block,
  Effect,
  type Effects,
  type Func,
  type Instruction,
  isAccessChain,
  LIMITS,
  Motion,
  Op,
  partType,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import {
  emitChain,
  indexConstants,
  localVariables,
  pointee,
  storesTo,
  typeThrough,
} from "../../shared/memory/accesses.js";
import { removeUnused } from "../../shared/values/unused.js";
import { commonOrigin, type Origin } from "./copy-origins.js";

/**
 * Where a local is only a copy of memory that does not change afterwards, reads the original. The copy may have been
 * made member by member, as compilers do between types that differ in layout.
 */
export const propagateCopies: FunctionPass = functionPass("propagate-copies", (fn, { effects }): boolean => {
  let order: Order | null = null;
  let changed = false;
  for (const variable of localVariables(fn)) {
    const stores = variable.removed || variable.argCount !== 0 ? null : storesTo(effects, variable);
    const origin = stores && commonOrigin(variable, stores);
    if (stores === null || origin === null) continue;
    order ??= new Order(fn);
    if (isStable(effects, order, origin.load) && redirectLoads(effects, order, variable, stores, origin))
      changed = true;
  }
  return changed;
});

/** Where instructions stand in dominator preorder, in which a path to an earlier one takes a back edge. */
class Order {
  private readonly fn: Func;
  /** Of the loads and stores that there were. */
  private readonly positions = new Map<Instruction, number>();
  private readonly lastWrites = new Map<Instruction, number>();

  constructor(fn: Func) {
    this.fn = fn;
    let count = 0;
    const { preorder } = fn.dominators;
    for (let i = 0; i < preorder.length; i++) {
      const block = preorder[i] as Block;
      for (let inst = block.first; inst !== null; inst = inst.next) {
        if (inst.op === Op.Load || inst.op === Op.Store) this.positions.set(inst, count++);
      }
    }
  }

  precedes(first: Instruction, second: Instruction): boolean {
    return (this.positions.get(first) ?? Infinity) < (this.positions.get(second) ?? -1);
  }

  /** Whether every write to a local precedes `load`. Many copies may share a source, so its uses are read once. */
  isWrittenBefore(effects: Effects, variable: Instruction, load: Instruction): boolean {
    const { lastWrites } = this;
    const later = (last: number, store: Instruction): number => Math.max(last, this.positions.get(store) ?? Infinity);
    const last = lastWrites.get(variable) ?? storesTo(effects, variable)?.reduce(later, -1) ?? Infinity;
    lastWrites.set(variable, last);
    return last < (this.positions.get(load) ?? -1);
  }

  dominates(first: Instruction, second: Instruction): boolean {
    return this.precedes(first, second) && this.fn.dominators.dominates(first.block as Block, second.block as Block);
  }
}

/**
 * Whether memory holds what a load read wherever that load dominates. A store that comes earlier in the order cannot
 * reach such a place without passing the load again. Push constants are left out: their indices must be uniform.
 */
function isStable(effects: Effects, order: Order, load: Instruction): boolean {
  const pointer = load.arg0;
  if (pointer.valueType.op !== Op.TypePointer || storageOf(pointer) === StorageClass.PushConstant) return false;
  if (effects.of(load) === Effect.MayTrap) return true;
  const root = rootOf(pointer);
  return root.op === Op.Variable && root.block !== null && order.isWrittenBefore(effects, root, load);
}

function redirectLoads(
  effects: Effects,
  order: Order,
  variable: Instruction,
  stores: readonly Instruction[],
  { load, path }: Origin,
): boolean {
  const { fn } = variable.block as Block;
  const motion = new Motion(fn, effects);
  const last = stores.reduce((latest, store): Instruction => (order.precedes(latest, store) ? store : latest));
  const source = load.arg0;
  const sourceType = path.reduce(partType, pointee(source));
  const routes: [Instruction, Instruction[]][] = [[variable, []]];
  const reads: [Instruction, Instruction[]][] = [];
  for (const [pointer, indices] of routes) {
    for (const user of pointer.users()) {
      if (isAccessChain(user)) routes.push([user, indices.concat(user.args().slice(1))]);
      else if (user.op === Op.Store) continue;
      else if (!order.dominates(last, user) || typeThrough(sourceType, indices) !== user.type) return false;
      else if (source.argCount + path.length + indices.length > LIMITS.indices) return false;
      else if (!motion.mayRepeatIn(load, user.block as Block)) return false;
      else reads.push([user, indices]);
    }
  }
  const prefix = indexConstants(fn.module, path, isAccessChain(source) ? source.optionalArg(1) : undefined);
  for (const [read, indices] of reads) read.rewrite(Op.Load, [emitChain(read, source, prefix.concat(indices))]);
  const leftovers = [
    ...stores.map((store): Instruction => store.arg1),
    ...routes.map(([pointer]): Instruction => pointer),
  ];
  for (const store of stores) store.remove();
  removeUnused(effects, leftovers);
  return true;
}
