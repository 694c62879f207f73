import { type Block, Effect, type Effects, type Instruction, isAccessChain, Op } from "@spirvana/ir";
import { needsUniformIndex } from "../memory/uniform-indices.js";
import { type FunctionPass, functionPass } from "../runner/pass.js";
import { hashOf, isBoundToBlock, NOT_REPEATABLE, ValueTable } from "./value-table.js";

/**
 * Moves what every way out of a branch begins by computing to just before the branch. Every path ran it anyway, so
 * nothing is speculated. Inner branches go first, so a value can climb a whole nest.
 */
export const hoistCommon: FunctionPass = functionPass("hoist-common", (fn, { effects }): boolean => {
  let changed = false;
  for (const header of fn.dominators.preorder.toReversed()) {
    const { successors } = header;
    if (successors.length < 2 || header.continueTarget) continue;
    if (successors.every((arm): boolean => arm.predecessors.length === 1) && hoist(header, effects)) changed = true;
  }
  return changed;
});

/** Each round frees the users of what it moved, so this is the longest chain that moves in one run. */
const MOST_ROUNDS: number = 8;

function hoist(header: Block, effects: Effects): boolean {
  const [first, ...others] = header.successors as [Block, ...Block[]];
  let rounds = 0;
  for (let moved = true; moved && rounds < MOST_ROUNDS; rounds += Number(moved)) {
    moved = false;
    const leaders = candidatesIn(first, effects);
    const table = new ValueTable();
    const twins = new Map<Instruction, Instruction[]>();
    for (const inst of leaders) table.record(inst, hashOf(inst));
    for (const [index, arm] of others.entries()) {
      if (index === 0 ? leaders.length === 0 : twins.size === 0) break;
      for (const inst of candidatesIn(arm, effects)) {
        const leader = table.find(inst, hashOf(inst));
        const found = leader && (twins.get(leader) ?? []);
        if (found?.length !== index) continue;
        found.push(inst);
        twins.set(leader as Instruction, found);
      }
      for (const [leader, found] of twins) if (found.length === index) twins.delete(leader);
    }
    for (const [leader, found] of twins) {
      header.insert(leader, header.terminator);
      for (const twin of found) twin.replaceWith(leader);
      moved = true;
    }
  }
  return rounds !== 0;
}

/** The instructions of an arm that need nothing from it, and that nothing before them there can prevent or change. */
function candidatesIn(arm: Block, effects: Effects): Instruction[] {
  const candidates: Instruction[] = [];
  let barred = NOT_REPEATABLE & ~Effect.Reads;
  for (let inst = arm.first; inst?.next; inst = inst.next) {
    const own = effects.of(inst);
    if (own & (Effect.Writes | Effect.Ordered | Effect.Subgroup)) barred |= Effect.Reads;
    if (own & Effect.Ordered) barred |= Effect.MayTrap | Effect.Derivative;
    if (own & barred || !inst.type || inst.op === Op.Undef || isBoundToBlock(inst)) continue;
    if (inst.someArg((value): boolean => value.block === arm)) continue;
    if (isAccessChain(inst) || inst.argCount === 0 || !needsUniformIndex(inst.arg0)) candidates.push(inst);
  }
  return candidates;
}
