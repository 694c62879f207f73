// Our subgroups reconverge wherever they can. A device need only do so where all leave a construct through its merge
// block, so this follows which meetings a module has been promised.
import { type Block, Effect, ExecutionMode, effectsOfOp } from "@spirvana/ir";
import { mix } from "@spirvana/numeric/internal";
import type { Invocation, Registers } from "../machine/invocation.js";
import type { Program } from "../program/program.js";
import type { Thread } from "./thread.js";

/** Whether the entry point has that promise and no stronger one. A kernel has no merge blocks to count on. */
export function countsOnMerges(program: Program): boolean {
  return program.traits.isCooperative && !program.isKernel && !program.mode(ExecutionMode.MaximallyReconvergesKHR);
}

/**
 * What an edge does to an invocation's `course`: a branch adds to it, and a merge block takes it back to what it was
 * before the construct. `savedAt` gives the register that holds that for a header.
 */
export function courseAlong(
  from: Block,
  to: Block,
  isBackEdge: boolean,
  savedAt: (header: Block) => number,
): (registers: Registers, thread: Thread) => void {
  const selection = from.merge && !from.continueTarget ? savedAt(from) : undefined;
  const ended = to.mergeOf ? savedAt(to.mergeOf) : undefined;
  const loop = to.continueTarget && !isBackEdge ? savedAt(to) : undefined;
  const turn = from.successors.length > 1 ? to.label.id : undefined;
  return (registers, thread) => {
    if (selection !== undefined) registers[selection] = thread.course;
    if (turn !== undefined) thread.course = mix(thread.course, turn);
    if (ended !== undefined) thread.course = registers[ended] as number;
    if (loop !== undefined) registers[loop] = thread.course;
  };
}

/** Whether a whole subgroup waits at a subgroup operation that a device could have it reach in parts. */
export function meetsByChance(members: readonly Thread[]): boolean {
  const first = members[0] as Thread;
  if (members.every(({ course }: Thread): boolean => course === first.course)) return false;
  const isFellow = ({ seat, lane }: Invocation): boolean => seat - lane === first.seat - first.lane;
  const isSubgroupOperation = effectsOfOp(first.instruction.op) === Effect.Subgroup;
  return isSubgroupOperation && members.length === first.workgroup.invocations.filter(isFellow).length;
}
