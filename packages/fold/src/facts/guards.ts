import { type Block, Decoration, type DominatorTree, hasDecoration, type Instruction, Op } from "@spirvana/ir";

/** A list of conditions whose outcomes are known at some point, innermost first. */
export interface Guard {
  readonly condition: Instruction;
  readonly outcome: boolean;
  readonly outer: Guard | null;
}

/** How far up the dominator tree, and how far into one condition, guards are sought. It keeps each query constant time. */
const MOST_BLOCKS: number = 10;
const MOST_NESTING: number = 2;

/** Adds a condition, and the conditions that its outcome decides. */
export function assume(
  condition: Instruction,
  outcome: boolean,
  outer: Guard | null,
  depth: number = MOST_NESTING,
): Guard | null {
  // A relaxed comparison may have looked at narrowed operands.
  if (condition.op === Op.Undef || hasDecoration(condition, Decoration.RelaxedPrecision)) return outer;
  const guard = { condition, outcome, outer };
  if (depth === 0) return guard;
  if (condition.op === Op.LogicalNot) return assume(condition.arg0, !outcome, guard, depth - 1);
  if (condition.op === (outcome ? Op.LogicalAnd : Op.LogicalOr)) {
    return assume(condition.arg0, outcome, assume(condition.arg1, outcome, guard, depth - 1), depth - 1);
  }
  // A short-circuit `and` is `select(a, b, false)`, and an `or` is `select(a, true, b)`.
  if (
    condition.op === Op.Select &&
    condition.arg(outcome ? 2 : 1).op === (outcome ? Op.ConstantFalse : Op.ConstantTrue)
  ) {
    const second = assume(condition.arg(outcome ? 1 : 2), outcome, guard, depth - 1);
    return assume(condition.arg0, outcome, second, depth - 1);
  }
  return guard;
}

/** The outcomes of the nearest branches that every path to a block takes. */
export function guardsOf(block: Block, dominators: DominatorTree): Guard | null {
  let guards: Guard | null = null;
  let current: Block | null = block;
  for (let steps = 0; current !== null && steps < MOST_BLOCKS; steps++, current = dominators.parent(current)) {
    const source = current.predecessors.length === 1 ? current.predecessors[0] : undefined;
    if (source?.last?.op !== Op.BranchConditional || source.successors.length !== 2 || source === current) continue;
    guards = assume(source.last.arg0, source.targets[0] === current, guards);
  }
  return guards;
}
