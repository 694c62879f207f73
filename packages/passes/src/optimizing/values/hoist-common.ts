import { type Block, Effect, type Effects, type Instruction, Motion } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { hashOf, ValueTable } from "./value-table.js";

/**
 * Moves what every way out of a branch begins by computing to just before the branch. Every path ran it anyway, so
 * nothing is speculated. Inner branches go first, so a value can climb a whole nest.
 */
export const hoistCommon: FunctionPass = functionPass("hoist-common", (fn, { effects, worklist }): boolean => {
  const { preorder } = fn.dominators;
  const motion = new Motion(fn, effects);
  let changed = false;
  for (let at = preorder.length - 1; at >= 0; at--) {
    const header = preorder[at] as Block;
    const { successors } = header;
    if (successors.length < 2 || header.continueTarget !== null || !successors.every(hasOneWayIn)) continue;
    if (!worklist.has(header) && !worklist.hasAny(successors)) continue;
    let rounds = 0;
    while (rounds < MOST_ROUNDS && hoist(header, effects, motion)) rounds++;
    changed ||= rounds !== 0;
  }
  return changed;
});

function hasOneWayIn({ predecessors }: Block): boolean {
  return predecessors.length === 1;
}

/** Each round frees the users of what it moved, so this is the longest chain that moves in one run. */
const MOST_ROUNDS: number = 8;

function hoist(header: Block, effects: Effects, motion: Motion): boolean {
  const { successors } = header;
  const leaders = candidatesIn(successors[0] as Block, effects, motion);
  if (leaders.length === 0) return false;
  const table = new ValueTable(leaders.length);
  for (let i = 0; i < leaders.length; i++) {
    const inst = leaders[i] as Instruction;
    table.record(inst, hashOf(inst));
  }
  const second = candidatesIn(successors[1] as Block, effects, motion);
  return (
    second.some((inst): boolean => table.find(inst, hashOf(inst)) !== null) &&
    mergeTwins(header, table, effects, motion)
  );
}

/** Moves up each of the first arm's candidates, which are in `table`, that has a twin in every other arm. */
function mergeTwins(header: Block, table: ValueTable, effects: Effects, motion: Motion): boolean {
  const twins = new Map<Instruction, Instruction[]>();
  for (const [index, arm] of header.successors.slice(1).entries()) {
    for (const inst of candidatesIn(arm, effects, motion)) {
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
    motion.move(leader, header.terminator);
    for (const twin of found) twin.replaceWith(leader);
  }
  return true;
}

function needsValueOf(inst: Instruction, block: Block): boolean {
  for (let i = 0; i < inst.argCount; i++) if (inst.arg(i).block === block) return true;
  return false;
}

/** The values of an arm that need nothing from it, and that may stand before the branch into it. */
function candidatesIn(arm: Block, effects: Effects, motion: Motion): Instruction[] {
  const header = arm.predecessors[0] as Block;
  const candidates: Instruction[] = [];
  let crossed: Effect = Effect.None;
  for (let inst = arm.first; inst?.next; inst = inst.next) {
    const own = effects.of(inst);
    const isFree = inst.type !== null && !(own & Effect.Writes) && !needsValueOf(inst, arm);
    if (isFree && motion.mayCross(inst, crossed) && motion.mayMove(inst, header)) candidates.push(inst);
    crossed |= own;
  }
  return candidates;
}
