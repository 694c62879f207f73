import {
  type Block,
  type Func,
  ImageOperands,
  type Instruction,
  isAccessChain,
  isConstant,
  isOp,
  LIMITS,
  LoopControl,
  type Module,
  OpClass,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { areDirectExits, isPlainData, isReachedInLine } from "@spirvana/ir/internal";
import type { Remark } from "../../runner/explanations.js";
import type { PassContext } from "../../runner/pass.js";
import { codeSize } from "../../runner/size.js";
import { type CountedLoop, describeLoop, tripCount } from "../../shared/loops/induction.js";
import { tripsThatPay, unrollCost } from "./unroll-cost.js";

/** Which loops to unroll, of those whose trips can be counted. */
export interface UnrollPolicy {
  /**
   * Of those marked `Unroll`: only those without which the module is not legal; also those that the module can afford,
   * leaving the hint on the others to the driver; or all, with a warning if even a generous budget runs out.
   */
  readonly marked: "needed" | "affordable" | "all";
  /** Those that are no larger afterwards. */
  readonly shrinking: boolean;
}

export interface Choice {
  readonly header: Block;
  /** The terminator that ends the loop on its last trip. */
  readonly condition: Instruction;
  readonly trips: number;
}

/** The most trips of a loop that is unrolled unasked. */
const MOST_SHORT_TRIPS: number = 33;
/** The most instructions that unrolling may make in one module where it was asked for by name, or is needed. */
const GENEROUS: number = 200_000;
/** What any module can afford, so that a small shader can have a short loop. */
const ALLOWANCE: number = 64;

/** Counting this many trips costs too little to be charged to a budget. */
const MOST_COUNTED_FREELY: number = 256;

/** What is left to spend in one run of passes. Each is worked out when the first loop asks for it. */
interface Budgets {
  needed?: number;
  affordable?: number;
  all?: number;
}

const budgetsByRun: WeakMap<PassContext, Budgets> = new WeakMap();

type Refusal = Pick<Remark, "outcome" | "reason">;

const UNCOUNTED: Refusal = { outcome: "fact", reason: "not unrolled: its number of trips is not known" };
const TANGLED: Refusal = { outcome: "cost", reason: "not unrolled: its breaks and continues cannot be kept" };
const FORBIDDEN: Refusal = { outcome: "liberty", reason: "not unrolled: it is marked DontUnroll" };
const LARGER: Refusal = { outcome: "cost", reason: "not unrolled: the code would grow" };

/** The loops to unroll, last first. Of a nest it takes the innermost that it can. */
export function chooseLoops(fn: Func, context: PassContext, policy: UnrollPolicy): Choice[] {
  const chosen: Choice[] = [];
  context.folder.enter(fn);
  for (const header of fn.order.filter((block: Block): boolean => block.continueTarget !== null).reverse()) {
    const inner = chosen.at(-1)?.header;
    const isMarked = ((header.control[0] ?? 0) & LoopControl.Unroll) !== 0;
    if (!(isMarked || policy.shrinking) || (inner !== undefined && fn.constructs.contains(header, inner))) continue;
    const loop = context.worklist.hasConstruct(header) ? describeLoop(header) : null;
    if (loop === null) continue;
    const { reason, ...verdict } = judge(loop, context, policy, isMarked);
    const outcome = "outcome" in verdict ? verdict.outcome : "fired";
    context.explain(header.terminator, { rule: "unroll", pattern: "a loop", outcome, reason });
    if ("trips" in verdict) chosen.push(verdict);
  }
  return chosen;
}

type Verdict = Refusal | (Choice & { readonly reason: string });

function judge(loop: CountedLoop, context: PassContext, policy: UnrollPolicy, isMarked: boolean): Verdict {
  const { header } = loop;
  if ((header.control[0] ?? 0) & LoopControl.DontUnroll) return FORBIDDEN;
  const isNeeded = isMarked && isNeededForLegality(header);
  const isAsked = isNeeded || (isMarked && policy.marked !== "needed");
  const budget = isNeeded ? "needed" : policy.marked;
  let refusal = UNCOUNTED;
  for (const test of countedTests(loop, context)) {
    const verdict = isAsked ? withinBudget(loop, test, context, budget) : ifShrinking(loop, test, context);
    if ("trips" in verdict) return verdict;
    refusal = verdict;
  }
  return refusal;
}

/** The tests that depend on nothing but the counters. If one of them soon ends the loop, the others do not matter. */
function countedTests(loop: CountedLoop, { folder }: PassContext): Block[] {
  const counted = loop.tests.filter((test: Block): boolean => tripCount(loop, test, folder, 1) !== undefined);
  if (counted.length < 2) return counted;
  const trips = counted.map((test): number => tripCount(loop, test, folder, MOST_COUNTED_FREELY) ?? Infinity);
  const fewest = Math.min(...trips);
  return fewest === Infinity ? counted : [counted[trips.indexOf(fewest)] as Block];
}

function ifShrinking(loop: CountedLoop, test: Block, context: PassContext): Verdict {
  const most = Math.min(tripsThatPay(unrollCost(loop, test, context)), MOST_SHORT_TRIPS);
  const trips = tripCount(loop, test, context.folder, most);
  if (trips === undefined || trips === Infinity) return trips === undefined ? UNCOUNTED : LARGER;
  if (!canUnroll(loop.header, test)) return TANGLED;
  return { header: loop.header, condition: test.terminator, trips, reason: "unrolled: the code is no larger for it" };
}

function withinBudget(loop: CountedLoop, test: Block, context: PassContext, kind: keyof Budgets): Verdict {
  const { header } = loop;
  const { constructs, module } = header.fn;
  if (!canUnroll(header, test)) return TANGLED;
  const budgets = budgetsByRun.get(context) ?? {};
  budgetsByRun.set(context, budgets);
  const limit = kind === "needed" ? undefined : context.options.unrollLimit;
  const left = budgets[kind] ?? limit ?? (kind === "affordable" ? affordable(module, context) : GENEROUS);
  // The generous budget bounds the work of copying, so it counts the copies before they are simplified.
  const size = constructs.blocksOf(header).reduce((sum, block): number => sum + block.instructions().length, 0);
  const { fixed, each, constants } =
    kind === "affordable" ? unrollCost(loop, test, context) : { fixed: 0, each: size, constants: 0 };
  const perTrip = Math.max(each + constants, 1);
  const most = Math.min((left - fixed) / perTrip, Math.max(left, GENEROUS) / size);
  const firstNewGlobal = module.globals.length;
  const trips = tripCount(loop, test, context.folder, most);
  if (trips === undefined) return UNCOUNTED;
  if (trips !== Infinity) {
    budgets[kind] = left - Math.max(fixed + trips * perTrip, 0);
    const why = kind === "needed" ? "the module is not legal otherwise" : "it is marked Unroll";
    return { header, condition: test.terminator, trips, reason: `unrolled: ${why}` };
  }
  for (const count of module.globals.splice(firstNewGlobal).reverse()) count.remove();
  // Counting up to a large budget costs about as much as spending it.
  budgets[kind] = most > MOST_COUNTED_FREELY ? left / 2 : left;
  if (kind !== "affordable") context.warn("a loop marked Unroll was left: the code would grow too much");
  const room = `the ${Math.floor(left)} instructions left of the unroll limit`;
  const refusal: Refusal = { outcome: "cost", reason: `left to the driver to unroll: it would add more than ${room}` };
  const shrunk = kind === "affordable" ? ifShrinking(loop, test, context) : refusal;
  return "trips" in shrunk ? shrunk : refusal;
}

/** Unrolling may double the code, but not take it past twice what it was before inlining. */
function affordable(module: Module, { sizeBefore }: PassContext): number {
  const size = codeSize(module);
  return Math.max(Math.min(size, 2 * sizeBefore - size), 0) + ALLOWANCE;
}

/** Whether the loop picks a resource out of a local array, or offsets a texel, by what only unrolling makes constant. */
function isNeededForLegality(header: Block): boolean {
  const { constructs, module } = header.fn;
  const mustBeConstant = (inst: Instruction): boolean => {
    if (isOp(inst.op, OpClass.HasTexelMask)) {
      return !isOp(inst.op, OpClass.Gather) && ((inst.literals[0] ?? 0) & ImageOperands.Offset) !== 0;
    }
    if (!isAccessChain(inst) || inst.everyArg((value, index): boolean => index === 0 || isConstant(value)))
      return false;
    const isLocal = storageOf(inst) === StorageClass.Function || storageOf(inst) === StorageClass.Private;
    return isLocal && !isPlainData(module, inst.arg0.valueType.arg0);
  };
  return constructs.blocksOf(header).some((block: Block): boolean => block.instructions().some(mustBeConstant));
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
