import {
  addPhi,
  type Block,
  branchTo,
  builderBefore,
  type Func,
  type Instruction,
  incoming,
  LIMITS,
  LoopControl,
  Op,
  redirect,
  repairStructure,
  setIncoming,
  splitBlock,
  terminate,
} from "@spirvana/ir";
import { areDirectExits, interpose, isPlainData, isReachedInLine } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass, type PassContext } from "../../runner/pass.js";
import { describeLoop, tripCount } from "../../shared/loops/induction.js";
import { closeOver, isolateLoop } from "../../shared/loops/peel.js";
import { tripBound } from "../../shared/loops/trip-bound.js";
import { derivesHandle, holdsFixedHandle } from "../resources/handles.js";

/** Following a loop for longer costs more than any shader that has to be unrolled needs. */
const MOST_TRIPS: number = 256;

/**
 * Gives each loop marked `Unroll` whose trips have a bound the form that the unroller takes: a counter that its header
 * tests, a body that is left at its end, and phis for all that is used after it. Of a nest, one run takes the innermost
 * that it can.
 */
export const straightenLoops: FunctionPass = functionPass("straighten-loops", (fn: Func, context): boolean => {
  const chosen: Plan[] = [];
  context.folder.enter(fn);
  for (const header of fn.module.isStructured ? fn.order.toReversed() : []) {
    const inner = chosen.at(-1)?.header;
    const isMarked = header.continueTarget !== null && ((header.control[0] ?? 0) & LoopControl.Unroll) !== 0;
    const plan = isMarked && !(inner && fn.constructs.contains(header, inner)) && planFor(header, context);
    if (plan) chosen.push(plan);
  }
  if (chosen.length === 0) return false;
  const { constructs } = fn;
  for (const { header } of chosen.reverse()) isolateLoop(header, constructs);
  for (const { header } of chosen) splitBlock(header.firstOrdinary);
  const regions = chosen.map(({ header }: Plan): Block[] => fn.constructs.blocksOf(header));
  for (const [index, plan] of chosen.entries()) straighten(plan, regions[index] as Block[]);
  repairStructure(fn);
  return true;
});

interface Plan {
  readonly header: Block;
  readonly trips: number;
  /** Whether it has a `continue`, or a break from inside a switch. */
  readonly isTangled: boolean;
  readonly needsCounter: boolean;
}

function planFor(header: Block, { folder }: PassContext): Plan | null {
  const { constructs } = header.fn;
  const loop = describeLoop(header);
  if (!loop || !canStraighten(header, loop.latch)) return null;
  const isTangled = !isReachedInLine(constructs, header) || !areDirectExits(constructs, header, header.merge as Block);
  const trips = tripBound(loop, folder, MOST_TRIPS);
  if (trips === undefined) return null;
  const isCounted = loop.tests.some((test): boolean => Number.isFinite(tripCount(loop, test, folder, trips + 1)));
  const needsCounter = isTangled || !isCounted;
  return needsCounter || sharesHandles(header) ? { header, trips, isTangled, needsCounter } : null;
}

function sharesHandles(header: Block): boolean {
  const { constructs } = header.fn;
  const isShared = (inst: Instruction): boolean =>
    derivesHandle(inst) && inst.users().some(({ block }): boolean => !constructs.contains(header, block as Block));
  return constructs.blocksOf(header).some((block: Block): boolean => block.instructions().some(isShared));
}

function canStraighten(header: Block, latch: Block): boolean {
  const { constructs, module } = header.fn;
  const { merge, continueTarget, successors } = header;
  if (continueTarget?.mergeOf || (continueTarget === header && latch !== header)) return false;
  if (successors.filter((next: Block): boolean => next !== merge && next !== continueTarget).length > 1) return false;
  const mayCrossBlocks = (inst: Instruction): boolean =>
    inst.users().every((user: Instruction): boolean => user.block === inst.block) ||
    isPlainData(module, inst.valueType) ||
    holdsFixedHandle(module, inst.valueType);
  const blocks = constructs.blocksOf(header);
  return constructs.maxDepth + 2 < LIMITS.nestingDepth && blocks.every((it) => it.instructions().every(mayCrossBlocks));
}

/** The header holds only its phis, and `blocks` are the loop's in order. */
function straighten({ header, trips, isTangled, needsCounter }: Plan, blocks: readonly Block[]): void {
  closeOver(blocks, header.merge as Block);
  if (isTangled) gatherExits(header, blocks.slice(1, blocks.indexOf(header.continueTarget as Block)));
  if (needsCounter) addCounter(header, blocks, trips);
}

function addCounter(header: Block, blocks: readonly Block[], trips: number): void {
  const { module } = header.fn;
  const merge = header.merge as Block;
  const uint = module.types.int(32, false);
  const latch = header.predecessors.find((from: Block): boolean => blocks.includes(from)) as Block;
  const count = addPhi(header, uint, (): Instruction => module.constants.zero(uint));
  const next = builderBefore(latch.terminator).emitAs(uint, Op.IAdd, [count, module.constants.scalar(uint, 1)]);
  count.setArg(header.indexOfPredecessor(latch), next);
  const bound = module.constants.scalar(uint, trips);
  const goesOn = builderBefore(header.terminator).emit(Op.ULessThan, [count, bound]);
  terminate(header, Op.BranchConditional, [goesOn], [header.targets[0] as Block, merge]);
  // The loop has ended by then, so this way out is never taken.
  setIncoming(merge, header, (phi: Instruction): Instruction => module.constants.undef(phi.valueType));
}

/** Puts the body in a loop that runs once. Each break and continue leaves that, and its merge block tells them apart. */
function gatherExits(header: Block, body: readonly Block[]): void {
  const { fn } = header;
  const { constants, types } = fn.module;
  const exits = [header.merge, header.continueTarget] as [Block, Block];
  closeOver(body, exits[1]);
  const inside = new Set(body);
  // A phi can tell only blocks apart, so each way out needs one of its own.
  const isShared = ({ terminator, successors }: Block, exit: Block): boolean =>
    terminator.op === Op.Switch || (exit === exits[0] && successors.includes(exits[1]));
  const leavers = new Map<Block, Block>();
  for (const exit of exits) {
    for (const from of exit.predecessors.filter((block: Block): boolean => inside.has(block))) {
      leavers.set(isShared(from, exit) ? interpose(exit, [from]) : from, exit);
    }
  }
  const carried = exits.flatMap((exit: Block): Instruction[] => exit.phis());
  const values = carried.map((phi: Instruction): Instruction[] =>
    [...leavers].map(([from, exit]) => (exit === phi.block ? incoming(phi, from) : constants.undef(phi.valueType))),
  );

  const join = fn.addBlock();
  for (const [from, exit] of leavers) redirect(from, exit, join);
  terminate(join, Op.BranchConditional, [constants.bool(true)], exits);
  join.terminator.setArg(
    0,
    addPhi(join, types.bool(), (from): Instruction => constants.bool(leavers.get(from) === exits[0])),
  );
  for (const [index, phi] of carried.entries()) {
    const joined = join.insert(fn.module.copy(phi, values[index]), join.first);
    phi.setArg((phi.block as Block).indexOfPredecessor(join), joined);
  }

  const once = interpose(body[0] as Block, [header]);
  const neverReached = fn.addBlock();
  branchTo(neverReached, once);
  once.setMerge(join, neverReached);
}
