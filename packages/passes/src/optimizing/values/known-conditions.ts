import { type Block, type DominatorTree, type Instruction, Op } from "@spirvana/ir";

/** How far a conjunction or disjunction is taken apart. */
const MOST_TERMS: number = 8;

/** A condition that has this value wherever `from` dominates. */
interface Term {
  readonly condition: Instruction;
  readonly value: boolean;
  readonly from: Block;
}

/** Remembers, on a walk down the dominator tree, the conditions that the branches on the way have settled. */
export class KnownConditions {
  private readonly dominators: DominatorTree;
  private readonly known = new Map<Instruction, Term>();

  constructor(dominators: DominatorTree) {
    this.dominators = dominators;
  }

  enter(block: Block): void {
    if (block.predecessors.length !== 1) return;
    const { terminator, successors, targets } = block.predecessors[0] as Block;
    if (terminator.op !== Op.BranchConditional || successors.length !== 2) return;
    const terms: Term[] = [{ condition: terminator.arg0, value: targets[0] === block, from: block }];
    for (let i = 0; i < terms.length; i++) {
      const term = terms[i] as Term;
      const { condition, value } = term;
      if (this.valueOf(condition, block) === undefined) this.known.set(condition, term);
      if (terms.length >= MOST_TERMS) continue;
      if (condition.op === Op.LogicalNot) terms.push({ condition: condition.arg0, value: !value, from: block });
      else if (condition.op === (value ? Op.LogicalAnd : Op.LogicalOr)) {
        terms.push(
          { condition: condition.arg0, value, from: block },
          { condition: condition.arg1, value, from: block },
        );
      }
    }
  }

  valueOf(condition: Instruction, block: Block): boolean | undefined {
    const entry = this.known.get(condition);
    return entry !== undefined && this.dominators.dominates(entry.from, block) ? entry.value : undefined;
  }
}
