import { type Block, Effect, type Effects, type Instruction, isAccessChain, Op } from "@spirvana/ir";
import { needsUniformIndex } from "../memory/uniform-indices.js";
import { type FunctionPass, functionPass } from "../runner/pass.js";
import { hashOf, isBoundToBlock, ValueTable } from "./value-table.js";

/**
 * Moves what every way out of a branch begins by computing to just before the branch. Every path ran it anyway, so
 * nothing is speculated. Inner branches go first, so a value can climb a whole nest.
 */
export const hoistCommon: FunctionPass = functionPass("hoist-common", (fn, { effects }): boolean => {
  const { preorder } = fn.dominators;
  let changed = false;
  for (let at = preorder.length - 1; at >= 0; at--) {
    const header = preorder[at] as Block;
    const { successors } = header;
    if (successors.length < 2 || header.continueTarget !== null || !successors.every(hasOneWayIn)) continue;
    let rounds = 0;
    while (rounds < MOST_ROUNDS && hoist(header, effects)) rounds++;
    changed ||= rounds !== 0;
  }
  return changed;
});

function hasOneWayIn({ predecessors }: Block): boolean {
  return predecessors.length === 1;
}

/** Each round frees the users of what it moved, so this is the longest chain that moves in one run. */
const MOST_ROUNDS: number = 8;

function hoist(header: Block, effects: Effects): boolean {
  const { successors } = header;
  const leaders = candidatesIn(successors[0] as Block, effects);
  if (leaders.length === 0) return false;
  const table = new ValueTable();
  for (let i = 0; i < leaders.length; i++) {
    const inst = leaders[i] as Instruction;
    table.record(inst, hashOf(inst));
  }
  const second = candidatesIn(successors[1] as Block, effects);
  return second.some((inst): boolean => table.find(inst, hashOf(inst)) !== null) && mergeTwins(header, table, effects);
}

/** Moves up each of the first arm's candidates, which are in `table`, that has a twin in every other arm. */
function mergeTwins(header: Block, table: ValueTable, effects: Effects): boolean {
  const twins = new Map<Instruction, Instruction[]>();
  for (const [index, arm] of header.successors.slice(1).entries()) {
    for (const inst of candidatesIn(arm, effects)) {
      const leader = table.find(inst, hashOf(inst));
      const found = leader && (twins.get(leader) ?? []);
      if (found?.length !== index) continue;
      found.push(inst);
      twins.set(leader as Instruction, found);
    }
    for (const [leader, found] of twins) if (found.length === index) twins.delete(leader);
    if (twins.size === 0) return false;
  }
  for (const [leader, found] of twins) {
    header.insert(leader, header.terminator);
    for (const twin of found) twin.replaceWith(leader);
  }
  return true;
}

function needsValueOf(inst: Instruction, block: Block): boolean {
  for (let i = 0; i < inst.argCount; i++) if (inst.arg(i).block === block) return true;
  return false;
}

/** The instructions of an arm that need nothing from it, and that nothing before them there can prevent or change. */
function candidatesIn(arm: Block, effects: Effects): Instruction[] {
  const candidates: Instruction[] = [];
  let barred = Effect.NotRepeatable & ~Effect.Reads;
  for (let inst = arm.first; inst?.next; inst = inst.next) {
    const own = effects.of(inst);
    if (own & (Effect.Writes | Effect.Ordered | Effect.Subgroup)) barred |= Effect.Reads;
    if (own & Effect.Ordered) barred |= Effect.MayTrap | Effect.Derivative;
    if (own & barred || inst.type === null || needsValueOf(inst, arm) || inst.op === Op.Undef || isBoundToBlock(inst))
      continue;
    if (isAccessChain(inst) || inst.argCount === 0 || !needsUniformIndex(inst.arg0)) candidates.push(inst);
  }
  return candidates;
}
