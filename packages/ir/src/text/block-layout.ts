import type { FlatInstruction } from "../binary/flat.js";
import { Op } from "../grammar/generated/enums.js";
import { TextContext } from "./context.js";

/** A block as a run of instructions, by their indices. */
export interface BlockSpan {
  readonly start: number;
  end: number;
  /** Two for each construct or condition that it is under, but one for a loop's continue construct. */
  depth: number;
}

interface Node extends BlockSpan {
  merge?: number | undefined;
  continueTarget?: number | undefined;
  targets: number[];
}

/**
 * The blocks of each function in the order of its source: a construct's header, arms, continue target and merge block,
 * and last those that nothing leads to. The module need not be valid.
 */
export function structuredBlocks(instructions: readonly FlatInstruction[]): BlockSpan[][] {
  const context = new TextContext();
  const functions: BlockSpan[][] = [];
  let nodes: Node[] = [];
  let byLabel = new Map<number | undefined, Node>();
  const endFunction = (): void => {
    if (nodes.length > 0) functions.push(arrange(nodes, byLabel));
    [nodes, byLabel] = [[], new Map()];
  };
  for (const [index, { opcode, operands }] of instructions.entries()) {
    context.observe(opcode, operands);
    if (opcode === Op.FunctionEnd || opcode === Op.Function) endFunction();
    if (opcode === Op.Label) nodes.push({ start: index, end: index, depth: 0, targets: [] });
    const node = nodes.at(-1);
    if (!node) continue;
    node.end = index + 1;
    if (opcode === Op.Label) byLabel.set(operands[0] ?? 0, node);
    else if (opcode === Op.SelectionMerge) node.merge = operands[0];
    else if (opcode === Op.LoopMerge) [node.merge, node.continueTarget] = operands;
    else if (opcode === Op.Branch) node.targets = [...operands];
    else if (opcode === Op.BranchConditional) node.targets = [...operands.subarray(1, 3)];
    else if (opcode === Op.Switch) {
      const stride = 1 + (context.numbers.get(operands[0] ?? 0)?.wordCount ?? 1);
      node.targets = [...operands.subarray(1).filter((_, at): boolean => at % stride === 0)];
    }
  }
  endFunction();
  return functions;
}

/** Reverse postorder, in which whatever the walk enters first comes last. */
function arrange(nodes: readonly Node[], byLabel: ReadonlyMap<number | undefined, Node>): Node[] {
  const seen = new Set<Node>();
  const stack: { node: Node; pending: (number | undefined)[] }[] = [];
  const enter = (node: Node | undefined): void => {
    if (!node || seen.has(node)) return;
    seen.add(node);
    stack.push({ node, pending: [...node.targets, node.continueTarget, node.merge] });
  };
  const order: Node[] = [];
  enter(nodes[0]);
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    if (top.pending.length > 0) enter(byLabel.get(top.pending.pop()));
    else {
      order.push(top.node);
      stack.pop();
    }
  }
  setDepths(order.reverse(), byLabel);
  return [...order, ...nodes.filter((node): boolean => !seen.has(node))];
}

/** A header comes before the blocks that break out of its construct, so the first depth given is the right one. */
function setDepths(order: readonly Node[], byLabel: ReadonlyMap<number | undefined, Node>): void {
  const settled = new Set<Node | undefined>([order[0]]);
  const give = (label: number | undefined, depth: number): void => {
    const node = byLabel.get(label);
    if (node && !settled.has(node)) node.depth = depth;
    settled.add(node);
  };
  for (const { depth, merge, continueTarget, targets } of order) {
    give(merge, depth);
    give(continueTarget, depth + 1);
    for (const target of targets) give(target, merge === undefined && targets.length === 1 ? depth : depth + 2);
  }
}
