import {
  addLocalVariable,
  addPhi,
  type Block,
  branchTo,
  builderBefore,
  type Constructs,
  type DominatorTree,
  type Effects,
  type Func,
  type Instruction,
  LIMITS,
  Op,
  redirect,
  removeUnreachableBlocks,
  setIncoming,
  splitBlock,
  terminate,
  type VerifyOptions,
} from "@spirvana/ir";
import { containsType, interpose, isHandleType, makeBreakable, unreadValue } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { returnsOf } from "../../shared/functions.js";
import { promote } from "../../shared/memory/promotion.js";
import { canRestoreDominance, demotePhis, restoreDominance } from "../../shared/values/restore-dominance.js";

/**
 * Leaves a function with one return, outside every construct.
 *
 * A shader's body goes inside a switch with only a default, so that a return can become a break. There is no break
 * across levels: a return in a loop or switch leaves that with a flag set, which its merge block tests and passes on.
 */
export const mergeReturns: FunctionPass = functionPass("merge-returns", (fn, context): boolean => {
  const changed = removeUnreachableBlocks(fn);
  if (hasMergedReturns(fn)) return changed;
  if (!canMergeReturns(fn, context.options)) {
    context.warn(`the returns of function %${fn.definition.id} cannot be merged`);
    return changed;
  }
  new ReturnMerger(fn).run(context.effects);
  return true;
});

export function hasMergedReturns(fn: Func): boolean {
  const [first, second] = returnsOf(fn);
  return first === undefined || (second === undefined && fn.constructs.around(first).depth === 0);
}

export function canMergeReturns(fn: Func, { beforeHlslLegalization }: VerifyOptions): boolean {
  const { constructs, definition } = fn;
  // An image can be neither stored nor merged by a phi, unless legalization is still to come.
  if (!beforeHlslLegalization && containsType(definition.valueType, isDescriptor)) return false;
  if (constructs.maxDepth + 1 >= LIMITS.nestingDepth) return false;
  return (
    returnsOf(fn).every((block): boolean => constructs.around(block).breakable === null) || canRestoreDominance(fn)
  );
}

function isDescriptor(type: Instruction): boolean {
  return isHandleType(type) || type.op === Op.TypeAccelerationStructureKHR;
}

const MOST_LEAVERS_PER_PHI: number = 16;

class ReturnMerger {
  private readonly fn: Func;
  private readonly constructs: Constructs;
  private readonly dominators: DominatorTree;
  private readonly returns: readonly Block[];
  /** For each loop or switch, or null for the function, the blocks that must leave it because they have returned. */
  private readonly leavers = new Map<Block | null, Block[]>();
  /** The variables made on the way, which are promoted at the end. */
  private readonly variables: Instruction[] = [];

  constructor(fn: Func) {
    this.fn = fn;
    this.constructs = fn.constructs;
    this.dominators = fn.dominators;
    this.returns = returnsOf(fn);
  }

  run(effects: Effects): void {
    const { fn, constructs } = this;
    const { module, order } = fn;
    const type = fn.definition.valueType;
    const result = type.op === Op.TypeVoid ? null : addLocalVariable(fn, type);
    const exit = fn.addBlock();
    terminate(exit, Op.Return, [], []);
    if (result !== null) exit.terminator.rewrite(Op.ReturnValue, [builderBefore(exit.terminator).load(result)]);
    for (const block of this.returns) {
      if (result !== null) builderBefore(block.terminator).store(result, block.terminator.arg0);
      branchTo(block, exit);
      this.leave(constructs.around(block).breakable, block);
    }
    const hasNestedReturns = this.leavers.size > (this.leavers.has(null) ? 1 : 0);
    for (const header of order.toReversed()) if (this.leavers.has(header)) this.passFlagOn(header, exit);
    if (module.isStructured) {
      splitBlock(fn.entry.firstOrdinary);
      makeBreakable(fn.entry, exit);
    }
    removeUnreachableBlocks(fn);
    const spilled = hasNestedReturns ? restoreDominance(fn) : [];
    promote(fn, effects, [...spilled, ...this.variables, ...(result !== null ? [result] : [])]);
  }

  private leave(header: Block | null, block: Block): void {
    const blocks = this.leavers.get(header);
    if (blocks !== undefined) blocks.push(block);
    else this.leavers.set(header, [block]);
  }

  /** Each leaver branches to `exit` for now. It is sent to a new merge block, which leaves the next construct out. */
  private passFlagOn(header: Block, exit: Block): void {
    const { module } = this.fn;
    const merge = header.merge as Block;
    const leavers = new Set(this.leavers.get(header));
    // Each phi would gain an argument for each leaver, and promotion is what weighs that.
    if (leavers.size > MOST_LEAVERS_PER_PHI) for (const variable of demotePhis(merge)) this.variables.push(variable);
    const isBackEdge = (from: Block): boolean => merge.continueTarget !== null && this.constructs.contains(merge, from);
    const others = merge.predecessors.filter((from: Block): boolean => !isBackEdge(from));
    const test = interpose(merge, others);
    header.setMerge(test, header.continueTarget, header.control);
    for (const block of leavers) {
      redirect(block, exit, test);
      setIncoming(test, block, (phi: Instruction): Instruction => unreadValue(module, phi.valueType));
    }
    if (this.dominators.isReachable(merge)) {
      const flag = addPhi(test, module.types.bool(), (from): Instruction => module.constants.bool(leavers.has(from)));
      terminate(test, Op.BranchConditional, [flag], [exit, merge]);
    } else branchTo(test, exit);
    this.leave(this.constructs.around(header).breakable, test);
  }
}
