import type { FlowEdge, FlowGraph, FlowNode } from "./flow-graph.js";

const FILLS: Readonly<Record<NonNullable<FlowNode["heads"]>, string>> = {
  selection: "#e8f0fe",
  switch: "#f3e8fd",
  loop: "#fef3e0",
};

const EDGE_STYLES: Readonly<Record<FlowEdge["kind"], string>> = {
  forward: "",
  back: ', color="#b45309", constraint=false',
  merge: ', color="#2563eb", style=dashed',
  continue: ', color="#b45309", style=dotted',
};

/** Graphviz refuses a quoted string of 16 KB or more, and a node wider than 65,535 points. */
const LONGEST_LINE: number = 200;

/** Writes graphs in Graphviz's DOT language, with a cluster for each function and one inside it for each construct. */
export function toGraphviz(graphs: readonly FlowGraph[]): string {
  const lines = [
    "digraph {",
    '  graph [fontname="sans-serif", labeljust=l];',
    '  node [shape=box, style=filled, fillcolor=white, fontname="monospace", fontsize=10];',
    '  edge [fontname="sans-serif", fontsize=10];',
  ];
  for (const { id, name, nodes, edges } of graphs) {
    lines.push(`  subgraph cluster_${id} {`, `    label="${escaped(name)}";`);
    const open: number[] = [];
    const add = (line: string): number => lines.push(`${"  ".repeat(open.length + 2)}${line}`);
    const closeDownTo = (header: number | null): void => {
      while (open.length !== 0 && open.at(-1) !== header) {
        open.pop();
        add("}");
      }
    };
    for (const node of nodes) {
      closeDownTo(node.within);
      if (node.heads) {
        add(`subgraph cluster_${node.id} {`);
        open.push(node.id);
        add(`label="${node.heads}"; style=filled; color="#94a3b8"; fillcolor="${FILLS[node.heads]}";`);
      }
      add(`${node.id} [label=${node.lines.map((line): string => `"${escaped(line)}\\l"`).join(" + ")}];`);
    }
    closeDownTo(null);
    for (const { from, to, kind, label } of edges)
      add(`${from} -> ${to} [label="${escaped(label)}"${EDGE_STYLES[kind]}];`);
    lines.push("  }");
  }
  return `${lines.join("\n")}\n}\n`;
}

/** Graphviz expands backslash sequences and HTML entities even in a plain label. */
function escaped(text: string): string {
  const shown = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}...` : text;
  return shown
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/\p{Cc}/gu, " ");
}
