import { type Block, type DominatorTree, type Instruction, Op } from "@spirvana/ir";

/** How far a conjunction or disjunction is taken apart. */
const MOST_TERMS: number = 8;

/** Remembers, on a walk down the dominator tree, the conditions that the branches on the way have settled. */
export class KnownConditions {
  private readonly dominators: DominatorTree;
  private readonly known = new Map<Instruction, { readonly value: boolean; readonly from: Block }>();

  constructor(dominators: DominatorTree) {
    this.dominators = dominators;
  }

  enter(block: Block): void {
    const from = block.predecessors[0];
    if (block.predecessors.length !== 1 || from?.terminator.op !== Op.BranchConditional) return;
    if (from.successors.length !== 2) return;
    const pending: [Instruction, boolean][] = [[from.terminator.arg0, from.targets[0] === block]];
    for (const [condition, value] of pending) {
      if (this.valueOf(condition, block) === undefined) this.known.set(condition, { value, from: block });
      if (pending.length >= MOST_TERMS) continue;
      if (condition.op === Op.LogicalNot) pending.push([condition.arg0, !value]);
      else if (condition.op === (value ? Op.LogicalAnd : Op.LogicalOr)) {
        pending.push([condition.arg0, value], [condition.arg1, value]);
      }
    }
  }

  valueOf(condition: Instruction, block: Block): boolean | undefined {
    const entry = this.known.get(condition);
    return entry && this.dominators.dominates(entry.from, block) ? entry.value : undefined;
  }
}
