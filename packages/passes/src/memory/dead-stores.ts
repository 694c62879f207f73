import { type Block, Effect, type Effects, type Instruction, isAccessChain, Op } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../runner/pass.js";
import { Aliasing, EVERYWHERE } from "./aliasing.js";

/** How many later stores are kept in mind, which keeps a block with many of them linear. */
const MOST_PENDING: number = 16;

/**
 * Removes a store that every path overwrites before anything can read it. It walks backwards, and carries what it knows
 * across forward edges only, so a loop starts afresh.
 */
export const deadStores: FunctionPass = functionPass("dead-stores", (fn, { effects }): boolean => {
  const aliasing = new Aliasing(fn.module, effects);
  const atStart = new Array<readonly Instruction[] | undefined>(fn.blockBound).fill(undefined);
  let changed = false;
  for (const block of fn.dominators.preorder.toReversed()) {
    let overwritten = overwrittenAfter(block, atStart);
    for (let inst = block.terminator.previous, previous = inst; inst; inst = previous) {
      previous = inst.previous;
      if (inst.op !== Op.Store || effects.of(inst) & Effect.Ordered) {
        if (overwritten.length !== 0) overwritten = withoutReads(overwritten, inst, aliasing, effects);
      } else if (covers(overwritten, inst.arg0)) {
        inst.remove();
        changed = true;
      } else if (fillsPointee(inst) && overwritten.push(inst.arg0) > MOST_PENDING) overwritten.shift();
    }
    atStart[block.index] = overwritten;
  }
  return changed;
});

function overwrittenAfter(
  { successors }: Block,
  atStart: readonly (readonly Instruction[] | undefined)[],
): Instruction[] {
  const first = successors[0] && atStart[successors[0].index];
  if (!first) return [];
  return first.filter((pointer): boolean =>
    successors.every((next): boolean => !!atStart[next.index]?.includes(pointer)),
  );
}

/** Stores through one untyped pointer may differ in size. */
function fillsPointee(store: Instruction): boolean {
  return store.arg0.valueType.op === Op.TypePointer;
}

function covers(overwritten: readonly Instruction[], pointer: Instruction): boolean {
  return overwritten.includes(pointer) || (isAccessChain(pointer) && overwritten.includes(pointer.arg0));
}

function withoutReads(
  overwritten: Instruction[],
  inst: Instruction,
  aliasing: Aliasing,
  effects: Effects,
): Instruction[] {
  const regions = aliasing.readBy(inst);
  if (regions === 0) return overwritten;
  if (regions === EVERYWHERE) return [];
  const isPlainLoad = inst.op === Op.Load && !(effects.of(inst) & Effect.Ordered);
  return overwritten.filter(
    (pointer): boolean =>
      !(isPlainLoad ? aliasing.mayOverlap(pointer, inst.arg0) : aliasing.regionsOf(pointer) & regions),
  );
}
