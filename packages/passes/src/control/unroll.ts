import {
  areDirectExits,
  type Block,
  type Func,
  type Instruction,
  isPlainData,
  isReachedInLine,
  LIMITS,
  LoopControl,
  type Module,
  repairStructure,
  splitBlock,
} from "@spirvana/ir";
import type { PassContext } from "../runner/context.js";
import { type FunctionPass, functionPass } from "../runner/pass.js";
import { type CountedLoop, describeLoop, tripCount } from "./induction.js";
import { isolateLoop, peelAll, type Unrolling } from "./peel.js";
import { tripsThatPay } from "./unroll-cost.js";

/** The most instructions that unrolling on request may make in one module. */
const BUDGET: number = 200_000;
const budgets: WeakMap<Module, number> = new WeakMap();
/** The most trips of a loop that is unrolled unasked. */
const MOST_SHORT_TRIPS: number = 33;

/** Which loops to unroll, of those whose trips can be counted. */
export interface UnrollPolicy {
  /** Those marked `Unroll`. */
  readonly marked: boolean;
  /** Those that are no larger afterwards. */
  readonly shrinking: boolean;
}

/**
 * Unrolls loops completely. Of a nest, one run takes the innermost that it can: the next finds the counts that this
 * made constant. It obeys `DontUnroll`, and leaves a kernel's loops, whose merge instructions promise no structure.
 */
export function unrollLoops(policy: UnrollPolicy): FunctionPass {
  return functionPass("unroll", (fn, context): boolean => {
    const chosen = fn.module.isStructured ? choose(fn, context, policy) : [];
    if (chosen.length === 0) return false;
    // All are isolated before any is copied, so that the analyses are rebuilt once and not for each.
    const { constructs } = fn;
    for (const { header } of chosen.reverse()) isolateLoop(header, constructs);
    for (const { header } of chosen) splitBlock(header.firstOrdinary);
    const unrollings = chosen.map(({ header, condition, trips }): Unrolling => {
      const blocks = fn.constructs.blocksOf(header);
      const test = condition.block as Block;
      const isTestInBody = fn.constructs.precedes(test, header.continueTarget as Block);
      return { blocks, test, trips, isTestInBody, hasContinues: !isReachedInLine(fn.constructs, header) };
    });
    for (const unrolling of unrollings) peelAll(unrolling);
    repairStructure(fn);
    return true;
  });
}

interface Choice {
  readonly header: Block;
  /** The terminator that ends the loop on its last trip. */
  readonly condition: Instruction;
  readonly trips: number;
}

function choose(fn: Func, context: PassContext, policy: UnrollPolicy): Choice[] {
  const chosen: Choice[] = [];
  context.folder.enter(fn);
  for (const header of fn.order.filter((block: Block): boolean => block.continueTarget !== null).reverse()) {
    const hint = header.control[0] ?? 0;
    const isAsked = policy.marked && (hint & LoopControl.Unroll) !== 0;
    const inner = chosen.at(-1)?.header;
    if (hint & LoopControl.DontUnroll || !(isAsked || policy.shrinking)) continue;
    const loop = inner !== undefined && fn.constructs.contains(header, inner) ? null : describeLoop(header);
    const choice = loop && (isAsked ? chooseWithinBudget(loop, context) : chooseIfShrinking(loop, context));
    if (choice !== null) chosen.push(choice);
  }
  return chosen;
}

function chooseWithinBudget(loop: CountedLoop, context: PassContext): Choice | null {
  const { header } = loop;
  const { constructs, module } = header.fn;
  const budget = budgets.get(module) ?? BUDGET;
  const size = constructs.blocksOf(header).reduce((sum, block): number => sum + block.instructions().length, 0);
  const firstNewGlobal = module.globals.length;
  for (const test of loop.tests) {
    const trips = canUnroll(header, test) ? tripCount(loop, test, context.folder, budget / size) : undefined;
    if (trips === undefined) continue;
    // Counting up to the budget costs about as much as spending it.
    budgets.set(module, trips === Infinity ? budget / 2 : budget - trips * size);
    if (trips !== Infinity) return { header, condition: test.terminator, trips };
    for (const count of module.globals.splice(firstNewGlobal).reverse()) count.remove();
    context.warn("a loop marked Unroll was left: the code would grow too much");
  }
  return null;
}

function chooseIfShrinking(loop: CountedLoop, context: PassContext): Choice | null {
  const { header } = loop;
  for (let i = 0; i < loop.tests.length; i++) {
    const test = loop.tests[i] as Block;
    if (tripCount(loop, test, context.folder, 1) === undefined) continue;
    const most = Math.min(tripsThatPay(loop, test, context), MOST_SHORT_TRIPS);
    const trips = tripCount(loop, test, context.folder, most) ?? Infinity;
    if (trips !== Infinity && canUnroll(header, test)) return { header, condition: test.terminator, trips };
  }
  return null;
}

/** The copies stand in a switch that breaks leave. A `continue` needs another inside it, which no break could cross. */
function canUnroll(header: Block, test: Block): boolean {
  const { constructs, module } = header.fn;
  const [merge, continueTarget] = [header.merge as Block, header.continueTarget as Block];
  const exits = merge.predecessors.filter((from: Block): boolean => constructs.contains(header, from));
  if (continueTarget.mergeOf !== null || !areDirectExits(constructs, header, merge)) return false;
  if (constructs.maxDepth + 1 >= LIMITS.nestingDepth) return false;
  if (!isReachedInLine(constructs, header)) {
    if (exits.length > 1 || !areDirectExits(constructs, header, continueTarget)) return false;
  }
  if (exits.length === 1 && exits[0] === test) return true;
  const needsNoPhi = (inst: Instruction): boolean =>
    !inst.isUsed ||
    inst.users().every((user): boolean => constructs.contains(header, user.block as Block)) ||
    isPlainData(module, inst.valueType);
  return constructs.blocksOf(header).every((block: Block): boolean => block.instructions().every(needsNoPhi));
}
