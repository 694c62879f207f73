import {
  type Block,
  Cloner,
  Effect,
  type Instruction,
  LIMITS,
  LoopControl,
  Op,
  splitBlock,
  terminate,
} from "@spirvana/ir";
import { interpose, isPlainData } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass, type PassContext } from "../../runner/pass.js";
import { describeLoop, tripCount } from "../../shared/loops/induction.js";
import { closeOver, isolateLoop } from "../../shared/loops/peel.js";

/** The most that the copy of a loop may still compute: enough for its counters and a sum or two. */
const MOST_LEFT: number = 8;
/** Drivers unroll loops up to about this many trips, and the copy then folds away. */
const MOST_TRIPS: number = 33;

/**
 * Takes a test that is the same on every trip out of a short counted loop: `for (...) { if (c) work; }` becomes
 * `if (c) for (...) work; else for (...);`. The loop must do next to nothing besides, so that the copy costs next to
 * nothing even where invocations differ on `c` and both loops run. `simplify` then decides the two tests.
 */
export const unswitch: FunctionPass = functionPass("unswitch", (fn, context): boolean => {
  if (!fn.module.isStructured) return false;
  const { constructs } = fn;
  const chosen: Block[] = [];
  for (const fork of fn.order.filter(isInvariantIf)) {
    const last = chosen.at(-1);
    const outer = last && constructs.around(last).loop;
    if (!(outer && constructs.contains(outer, fork)) && pays(fork, context)) chosen.push(fork);
  }
  const plans = chosen.map((fork) => ({ test: fork.terminator, header: constructs.around(fork).loop as Block }));
  for (const { header } of plans.toReversed()) isolateLoop(header, constructs);
  const regions = plans.map(({ header }): Block[] => fn.constructs.blocksOf(header));
  for (const [at, { test }] of plans.entries()) split(regions[at] as Block[], test);
  return plans.length !== 0;
});

function isInvariantIf(block: Block): boolean {
  const { merge, terminator, targets } = block;
  if (merge === null || terminator.op !== Op.BranchConditional || block.continueTarget !== null) return false;
  const { constructs } = block.fn;
  const { header, loop, inContinue } = constructs.around(block);
  if (loop === null || header !== loop || inContinue || !targets.includes(merge)) return false;
  const home = terminator.arg0.block;
  return home !== null && !constructs.contains(loop, home);
}

/** The first trip must be sure to reach the test, whose condition may be poison wherever it was not used. */
function pays(fork: Block, { effects, folder }: PassContext): boolean {
  const { fn } = fork;
  const { constructs, dominators } = fn;
  const header = constructs.around(fork).loop as Block;
  const merge = header.merge as Block;
  if ((header.control[0] ?? 0) & LoopControl.DontUnroll || constructs.maxDepth + 1 >= LIMITS.nestingDepth) return false;
  if (merge.continueOf !== null || !merge.predecessors.every((from): boolean => constructs.contains(header, from)))
    return false;
  const loop = describeLoop(header);
  const [test, another] = loop?.tests ?? [];
  if (loop === null || test === undefined || another !== undefined || !dominators.dominates(fork, loop.latch))
    return false;
  const blocks = constructs.blocksOf(header);
  const rest = blocks.filter((block): boolean => block === fork || !constructs.contains(fork, block));
  const isStraight = (block: Block): boolean => block === fork || block === test || block.successors.length === 1;
  if (!rest.every(isStraight) || !blocks.every((block): boolean => dominators.isReachable(block))) return false;
  const others = rest.flatMap((block: Block): Instruction[] => block.instructions().slice(0, -1));
  if (others.some((inst): boolean => effects.of(inst) > Effect.MayTrap && inst.op !== Op.Phi)) return false;
  const isUsedAfter = (inst: Instruction): boolean =>
    inst.someUser((user): boolean => !constructs.contains(header, user.block as Block));
  const results = blocks.flatMap((block: Block): Instruction[] => block.instructions().filter(isUsedAfter));
  if (!results.every((inst): boolean => isPlainData(fn.module, inst.valueType))) return false;
  if (countNeeded(new Set(others), [test.terminator.arg0, ...results]) > MOST_LEFT) return false;
  folder.enter(fn);
  const trips = tripCount(loop, test, folder, MOST_TRIPS) ?? Infinity;
  return trips > 2 && trips !== Infinity;
}

/** How many of `among`, phis aside, the roots need. */
function countNeeded(among: ReadonlySet<Instruction>, roots: readonly Instruction[]): number {
  const needed = new Set(roots.filter((root): boolean => among.has(root)));
  for (const inst of needed) for (const value of inst.args()) if (among.has(value)) needed.add(value);
  return [...needed].filter(({ op }): boolean => op !== Op.Phi).length;
}

function split(loop: readonly Block[], test: Instruction): void {
  const header = loop[0] as Block;
  const { fn } = header;
  const join = header.merge as Block;
  const fork = header.predecessors.find((from): boolean => !loop.includes(from)) as Block;
  const exit = interpose(join, join.predecessors.slice());
  header.setMerge(exit, header.continueTarget, header.control);
  const region = [splitBlock(fork.terminator), ...loop, exit];
  closeOver(region, join);
  const cloner = new Cloner(fn);
  const copy = cloner.copyBlocks(region);
  terminate(fork, Op.BranchConditional, [test.arg0], [region[0] as Block, copy]);
  fork.setMerge(join);
  cloner.blockOf(test.block as Block).terminator.setArg(0, fn.module.constants.bool(false));
  test.setArg(0, fn.module.constants.bool(true));
}
