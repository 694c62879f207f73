import { Graph, layout } from "@dagrejs/dagre";
import { type FlowEdge, type FlowGraph, type FlowNode, flowGraphs } from "@spirvana/ir";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A rectangle by its top left corner. */
export interface Box extends Point, Size {}

/** A function's control flow with a place for everything. */
export interface Drawing extends Size {
  readonly blocks: readonly { readonly box: Box; readonly lines: readonly string[]; readonly text: string }[];
  /** Each before those inside it. */
  readonly constructs: readonly { readonly box: Box; readonly kind: string }[];
  readonly edges: readonly (FlowEdge & { readonly points: readonly Point[]; readonly labelAt: Point })[];
}

/** A module's functions, and a drawing of one of them unless it is too large. */
export interface Flow {
  readonly functions: readonly { readonly id: number; readonly name: string; readonly blocks: number }[];
  readonly chosen: number | undefined;
  readonly drawing: Drawing | undefined;
}

/** The size of a character of a block's text, and the space around the text. */
export interface Metrics extends Size {
  readonly padding: number;
}

/** Layout takes seconds beyond this, for a picture that nobody can read. */
const MOST_BLOCKS: number = 400;
const MOST_LINES: number = 6;
const MOST_COLUMNS: number = 36;

/** Draws the function with the id `wanted`, or else the first. */
export function drawFlow(binary: Uint8Array, wanted: number | undefined, metrics: Metrics): Flow {
  const graphs = flowGraphs(binary);
  const chosen = graphs.find(({ id }): boolean => id === wanted) ?? graphs[0];
  return {
    functions: graphs.map(({ id, name, nodes }): Flow["functions"][number] => ({ id, name, blocks: nodes.length })),
    chosen: chosen?.id,
    drawing: chosen && chosen.nodes.length <= MOST_BLOCKS ? draw(chosen, metrics) : undefined,
  };
}

function clipped(line: string): string {
  return line.length > MOST_COLUMNS ? `${line.slice(0, MOST_COLUMNS - 1)}…` : line;
}

/** The label, the first few instructions and the terminator. */
function excerpt({ lines: [label = "", ...body], heads }: FlowNode): string[] {
  const hidden = body.length - (MOST_LINES - 2);
  const shown = hidden > 2 ? [...body.slice(0, MOST_LINES - 3), `… ${hidden} more`, ...body.slice(-1)] : body;
  return [label.replace(" = OpLabel", heads ? ` · ${heads}` : ""), ...shown].map(clipped);
}

function draw({ nodes, edges }: FlowGraph, { width, height, padding }: Metrics): Drawing {
  const graph = new Graph({ compound: true }).setGraph({
    nodesep: 20,
    ranksep: 20,
    edgesep: 14,
    marginx: 12,
    marginy: 12,
  });
  for (const node of nodes) {
    const lines = excerpt(node);
    const columns = Math.max(...lines.map((line): number => line.length));
    graph.setNode(`${node.id}`, { width: columns * width + 2 * padding, height: lines.length * height + 2 * padding });
    const outermost = node.heads ? `construct ${node.id}` : `${node.id}`;
    if (node.heads) graph.setNode(outermost, {}).setParent(`${node.id}`, outermost);
    if (node.within !== null) graph.setParent(outermost, `construct ${node.within}`);
  }
  for (const { from, to, label } of edges) {
    graph.setEdge(`${from}`, `${to}`, {
      width: clipped(label).length * width,
      height: label ? height : 0,
      labelpos: "c",
    });
  }
  layout(graph);

  const boxOf = (name: string): Box => {
    const { x, y, width, height }: Box = graph.node(name);
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  return {
    width: graph.graph().width,
    height: graph.graph().height,
    blocks: nodes.map((node): Drawing["blocks"][number] => ({
      box: boxOf(`${node.id}`),
      lines: excerpt(node),
      text: node.lines.slice(0, 60).join("\n"),
    })),
    constructs: nodes.flatMap(({ id, heads }): Drawing["constructs"] =>
      heads ? [{ box: boxOf(`construct ${id}`), kind: heads }] : [],
    ),
    edges: edges.map((edge): Drawing["edges"][number] => {
      const { points, x = 0, y = 0 } = graph.edge(`${edge.from}`, `${edge.to}`);
      return { ...edge, label: clipped(edge.label), points, labelAt: { x, y } };
    }),
  };
}
