import { type Block, Effect, type Effects, type Instruction, isAccessChain, Op } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { Aliasing, EVERYWHERE } from "../../shared/memory/aliasing.js";

/** How many later stores are kept in mind, which keeps a block with many of them linear. */
const MOST_PENDING: number = 16;

/**
 * Removes a store that every path overwrites before anything can read it. It walks backwards, and carries what it knows
 * across forward edges only, so a loop starts afresh.
 */
export const deadStores: FunctionPass = functionPass("dead-stores", (fn, { effects }): boolean => {
  const aliasing = new Aliasing(fn.module, effects);
  const { preorder } = fn.dominators;
  const atStart = new Array<readonly Instruction[]>(fn.blockBound).fill(NO_POINTERS);
  let changed = false;
  for (let at = preorder.length - 1; at >= 0; at--) {
    const block = preorder[at] as Block;
    const overwritten = overwrittenAfter(block, atStart);
    for (let inst = block.terminator.previous, previous = inst; inst !== null; inst = previous) {
      previous = inst.previous;
      if (inst.op !== Op.Store || effects.of(inst) & Effect.Ordered) {
        if (overwritten.length !== 0) dropRead(overwritten, inst, aliasing, effects);
      } else if (covers(overwritten, inst.arg0)) {
        inst.remove();
        changed = true;
      } else if (fillsPointee(inst) && overwritten.push(inst.arg0) > MOST_PENDING) overwritten.shift();
    }
    if (overwritten.length !== 0) atStart[block.index] = overwritten;
  }
  return changed;
});

const NO_POINTERS: readonly Instruction[] = [];

function overwrittenAfter({ successors }: Block, atStart: readonly (readonly Instruction[])[]): Instruction[] {
  const first = successors.length === 0 ? NO_POINTERS : (atStart[(successors[0] as Block).index] as Instruction[]);
  const common: Instruction[] = [];
  for (let i = 0; i < first.length; i++) {
    const pointer = first[i] as Instruction;
    let way = 1;
    while (way < successors.length && atStart[(successors[way] as Block).index]?.includes(pointer)) way++;
    if (way === successors.length) common.push(pointer);
  }
  return common;
}

/** Stores through one untyped pointer may differ in size. */
function fillsPointee(store: Instruction): boolean {
  return store.arg0.valueType.op === Op.TypePointer;
}

function covers(overwritten: readonly Instruction[], pointer: Instruction): boolean {
  return overwritten.includes(pointer) || (isAccessChain(pointer) && overwritten.includes(pointer.arg0));
}

/** Takes the pointers whose memory `inst` may read out of the list. */
function dropRead(overwritten: Instruction[], inst: Instruction, aliasing: Aliasing, effects: Effects): void {
  const regions = aliasing.readBy(inst);
  if (regions === 0) return;
  const isPlainLoad = inst.op === Op.Load && !(effects.of(inst) & Effect.Ordered);
  let kept = 0;
  for (let i = 0; regions !== EVERYWHERE && i < overwritten.length; i++) {
    const pointer = overwritten[i] as Instruction;
    const isRead = isPlainLoad ? aliasing.mayOverlap(pointer, inst.arg0) : aliasing.regionsOf(pointer) & regions;
    if (!isRead) overwritten[kept++] = pointer;
  }
  while (overwritten.length > kept) overwritten.pop();
}
