import { type Block, type Func, type Instruction, Motion, Op } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { CostModel } from "../../shared/values/cost-model.js";
import { costOf } from "../../shared/values/speculation.js";

/**
 * Moves out of a loop the pure arithmetic that gives the same on each trip. A hoisted value holds a register throughout
 * the loop, so it must free those of its operands, or save more than one cheap instruction where registers are ample.
 *
 * It also takes what lies under branches on which invocations differ, since some of them go that way on most trips.
 */
export const hoistInvariants: FunctionPass = functionPass("hoist-invariants", (fn, { effects, worklist }): boolean => {
  if (!fn.module.isStructured) return false;
  const { constructs, dominators } = fn;
  const motion = new Motion(fn, effects);
  const model = new CostModel(fn);
  const loops = new Map<Block, LoopHoister | null>();
  let changed = false;
  for (let at = 0; at < dominators.preorder.length; at++) {
    const block = dominators.preorder[at] as Block;
    if (block.continueTarget !== null && worklist.hasConstruct(block))
      loops.set(block, hoisterFor(block, motion, model));
    const header = constructs.loopThatRuns(block);
    if (header !== null && loops.get(header)?.hoistFrom(block)) changed = true;
  }
  return changed;
});

function hoisterFor(header: Block, motion: Motion, model: CostModel): LoopHoister | null {
  const { dominators } = header.fn;
  const entry = dominators.parent(header) as Block;
  if (header.predecessors.length !== 2 || entry.successors.length !== 1) return null;
  const latch = header.predecessors[header.predecessors[0] === entry ? 1 : 0] as Block;
  return dominators.dominates(header, latch) ? new LoopHoister(header, entry, latch, motion, model) : null;
}

/** How many branches deep in a loop code is still taken to run often. */
const MOST_BRANCHES: number = 2;

class LoopHoister {
  private readonly fn: Func;
  private readonly header: Block;
  private readonly entry: Block;
  private readonly latch: Block;
  private readonly motion: Motion;
  private readonly model: CostModel;
  /** The invariants that are still in the loop, each with what it and its operands cost there. */
  private readonly costs = new Map<Instruction, number>();
  /** What `branchesOver` has worked out. */
  private readonly depths = new Map<Block, number>();

  constructor(header: Block, entry: Block, latch: Block, motion: Motion, model: CostModel) {
    this.fn = header.fn;
    this.header = header;
    this.entry = entry;
    this.latch = latch;
    this.motion = motion;
    this.model = model;
  }

  hoistFrom(block: Block): boolean {
    let changed = false;
    for (let inst = block.first as Instruction, next = inst.next; next !== null; inst = next, next = inst.next) {
      const cost = this.costOfInvariant(inst);
      if (cost === Infinity) continue;
      if (cost > 0 && this.pays(inst, cost)) {
        this.moveWithOperands(inst);
        changed = true;
      } else this.costs.set(inst, cost);
    }
    return changed;
  }

  private isOutside({ block }: Instruction): boolean {
    return block === null || !this.fn.constructs.contains(this.header, block);
  }

  /** A load costs less to repeat than to keep, so it counts as nothing, and moves only along with what needs it. */
  private costOfInvariant(inst: Instruction): number {
    let cost = 0;
    for (let i = 0; i < inst.argCount && cost !== Infinity; i++) {
      if (!this.isOutside(inst.arg(i))) cost += this.costs.get(inst.arg(i)) ?? Infinity;
    }
    if (cost === Infinity || inst.op === Op.Phi || !this.motion.maySpeculate(inst)) return Infinity;
    return inst.op === Op.Load || inst.valueType.op === Op.TypePointer ? cost : cost + costOf(inst);
  }

  private pays(inst: Instruction, cost: number): boolean {
    const { sizes } = this.model;
    let freed = 0;
    for (let i = 0; i < inst.argCount; i++) {
      const value = inst.arg(i);
      if (value.block !== null && value.hasOneUse && this.isOutside(value)) freed += sizes.registersOf(value);
    }
    const isFree = freed >= sizes.registersOf(inst);
    if ((!isFree && cost < 2) || this.branchesOver(inst.block as Block) > MOST_BRANCHES) return false;
    return isFree || this.model.hold(inst, this.header);
  }

  /** How many branches of the loop a block lies under. A switch, or one that all take alike, counts as infinitely many. */
  private branchesOver(block: Block): number {
    const { dominators } = this.fn;
    const unknown: Block[] = [];
    let at = block;
    for (; !this.depths.has(at) && !dominators.dominates(at, this.latch); at = dominators.parent(at) as Block)
      unknown.push(at);
    let depth = this.depths.get(at) ?? 0;
    for (const inner of unknown.reverse()) {
      const { successors, terminator } = dominators.parent(inner) as Block;
      if (inner.mergeOf === null && successors.length > 1 && depth <= MOST_BRANCHES)
        depth += terminator.op !== Op.Switch && this.model.varies(terminator.arg0) ? 1 : Infinity;
      this.depths.set(inner, depth);
    }
    return depth;
  }

  private moveWithOperands(root: Instruction): void {
    const pending = [root];
    for (let inst = pending.at(-1); inst !== undefined; inst = pending.at(-1)) {
      const inside = inst.args().find((value): boolean => !this.isOutside(value));
      if (inside !== undefined) pending.push(inside);
      else this.motion.speculate(pending.pop() as Instruction, this.entry.terminator);
    }
  }
}
