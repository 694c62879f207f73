import { type Block, branchTo, type Instruction, isVariable, Op, splitBlock, terminate } from "@spirvana/ir";
import { recordsOf } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";
import { addBlock, Builder } from "../builder.js";
import { hiddenTruth } from "./opaque.js";
import { blockOf } from "./transformation.js";

/** Inlining adds two depths, and the sum has to stay within the universal limit of 1,023. */
const DEEPEST: number = 500;

/** Whether the block may be cut just before `inst`, and a construct put in the gap. */
export function canSplitAt(inst: Instruction): boolean {
  const block = blockOf(inst);
  if (inst.op === Op.Phi || isVariable(inst) || block.fn.constructs.maxDepth > DEEPEST) return false;
  if (block.continueTarget && !canBranchWithoutMerge(block)) return false;
  for (let later: Instruction | null = inst; later; later = later.next) {
    // The first must stay in the entry block, and the second in the block that uses it.
    if (later.records && recordsOf(later).some(({ op }): boolean => op === Op.DebugFunctionDefinition)) return false;
    if (later.someArg((value): boolean => value.op === Op.SampledImage && precedes(value, inst))) return false;
  }
  return true;
}

/** A loop's header may branch two ways into its body, or be its own continue target. The rest of it may not. */
function canBranchWithoutMerge(header: Block): boolean {
  const { targets, merge, continueTarget } = header;
  if (continueTarget === header) return targets.includes(header);
  return targets.length === 1 || targets.some((next: Block): boolean => next === merge || next === continueTarget);
}

function precedes(first: Instruction, second: Instruction): boolean {
  for (let later = first.next; later; later = later.next) if (later === second) return true;
  return false;
}

/** A stretch of control flow with one way in and one way out. `before` and `last` end in plain branches. */
export interface Region {
  readonly before: Block;
  readonly first: Block;
  readonly last: Block;
  readonly after: Block;
}

/** Gives the instructions from `start` up to `end`, which is left out, blocks of their own. */
export function isolate(start: Instruction, end: Instruction): Region {
  const before = blockOf(start);
  const first = splitBlock(start);
  const last = blockOf(end);
  return { before, first, last, after: splitBlock(end) };
}

/** Where a run of instructions from `start` may end, `start` itself included, while they all pass `test`. */
export function endsOfRuns(start: Instruction, test: (inst: Instruction) => boolean): Instruction[] {
  const ends = [start];
  for (let inst = start, length = 0; inst.next && length < 12 && test(inst); inst = inst.next, length++) {
    if (canSplitAt(inst.next)) ends.push(inst.next);
  }
  return ends;
}

/** The instructions from `start` up to `end`. */
export function runBetween(start: Instruction, end: Instruction): Instruction[] {
  const run: Instruction[] = [];
  for (let inst = start; inst !== end; inst = inst.next as Instruction) run.push(inst);
  return run;
}

/** Ends `from` with a branch that always goes to `live`. */
export function branchAlways(from: Block, live: Block, dead: Block, random: Random): void {
  const truth = random.chance(0.5);
  const test = hiddenTruth(new Builder(from.terminator), random, truth);
  terminate(from, Op.BranchConditional, [test], truth ? [live, dead] : [dead, live]);
}

/** Puts a selection before `inst` whose only arm, which it returns, is never run. */
export function addDeadArm(inst: Instruction, random: Random): Block {
  const header = leaveLoopHeader(inst);
  const merge = splitBlock(inst);
  const dead = addBlock(header.fn);
  branchAlways(header, merge, dead, random);
  header.setMerge(merge);
  branchTo(dead, merge);
  return dead;
}

/** Makes sure that `inst` is not in a loop's header, which can head nothing else, and gives its block. */
export function leaveLoopHeader(inst: Instruction): Block {
  return blockOf(inst).continueTarget ? splitBlock(inst) : blockOf(inst);
}

/** Puts a selection of two empty arms before `inst`. The header still ends in a plain branch. */
export function addDiamond(inst: Instruction): { header: Block; arms: [Block, Block]; merge: Block } {
  const header = leaveLoopHeader(inst);
  const merge = splitBlock(inst);
  const arms: [Block, Block] = [addBlock(header.fn), addBlock(header.fn)];
  header.setTargets(arms);
  header.setMerge(merge);
  for (const arm of arms) branchTo(arm, merge);
  return { header, arms, merge };
}
