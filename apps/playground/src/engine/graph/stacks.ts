import type { FlowGraph, FlowNode } from "@spirvana/ir";

/** Rows, one below the other. A row is a block, a construct, or the arms of a branch side by side. */
export interface Stack {
  readonly rows: (FlowNode | Stack)[][];
  /** Set if the stack is a construct. */
  readonly frame: FlowNode["heads"];
  readonly outer: Slot | undefined;
}

export interface Slot {
  readonly stack: Stack;
  readonly row: number;
}

export interface Nest {
  readonly root: Stack;
  /** By the id of a block. */
  readonly slots: ReadonlyMap<number, Slot>;
}

/**
 * Nests a function's blocks along its dominator tree: under a block stand the arms that only it leads to, and under
 * those the blocks where they join. So every forward edge leads down, and enters no stack but at its top.
 */
export function nest(graph: FlowGraph): Nest {
  const { children, joins } = dominatorTree(graph);
  const slots = new Map<number, Slot>();

  const stackUnder = (top: FlowNode, frame: Stack["frame"], outer: Slot | undefined): Stack => {
    const stack: Stack = { rows: [], frame, outer };
    const nextSlot = (): Slot => ({ stack, row: stack.rows.length });
    const pending = [top];
    for (let node = pending.pop(); node; node = pending.pop()) {
      const { id, heads } = node;
      const isFrameOfNode = frame !== null && node === top;
      // A header's children are in its frame, but for the merge block, which follows that.
      let below = (children.get(node) ?? []).filter((child) => !heads || (child.within === id) === isFrameOfNode);
      if (heads && !isFrameOfNode) stack.rows.push([stackUnder(node, heads, nextSlot())]);
      else {
        slots.set(id, nextSlot());
        stack.rows.push([node]);
        const arms = below.filter((child): boolean => !joins.has(child));
        if (arms.length > 1) stack.rows.push(arms.map((arm): Stack => stackUnder(arm, null, nextSlot())));
        below = [...(arms.length > 1 ? [] : arms), ...below.filter((child): boolean => joins.has(child))];
      }
      pending.push(...below.reverse());
    }
    return stack;
  };
  return { root: stackUnder(graph.nodes[0] as FlowNode, null, undefined), slots };
}

/** The nodes come in an order in which only back edges, and those of unreachable blocks, lead to an earlier one. */
function dominatorTree({ nodes, edges }: FlowGraph): { children: Map<FlowNode, FlowNode[]>; joins: Set<FlowNode> } {
  const indices = new Map(nodes.map(({ id }, at): [number, number] => [id, at]));
  const sources = nodes.map((): number[] => []);
  for (const edge of edges) {
    const [from, to] = [indices.get(edge.from) as number, indices.get(edge.to) as number];
    if (from < to) sources[to]?.push(from);
  }
  const parents = nodes.map((): number => 0);
  const commonAncestor = (one: number, other: number): number => {
    let [a, b] = [one, other];
    while (a !== b) [a, b] = a > b ? [parents[a] as number, b] : [a, parents[b] as number];
    return a;
  };
  const children = new Map(nodes.map((node): [FlowNode, FlowNode[]] => [node, []]));
  const joins = new Set<FlowNode>();
  for (const [at, node] of nodes.entries()) {
    const from = sources[at] as number[];
    const parent = from.reduce(commonAncestor, from[0] ?? 0);
    parents[at] = parent;
    if (at > 0) children.get(nodes[parent] as FlowNode)?.push(node);
    if (from.length !== 1) joins.add(node);
  }
  return { children, joins };
}
