import { type FlowGraph, type FlowNode, flowGraphs } from "@spirvana/ir";
import { type Comparison, list } from "../listing.js";
import type { Box, Size } from "./geometry.js";
import { type Layout, layOut } from "./layout.js";

export interface Row {
  readonly text: string;
  readonly kind: "label" | "plain" | "differs" | "gap";
}

export interface DrawnBlock {
  readonly id: number;
  readonly box: Box;
  /** How it compares with the other side, which lacks it if it is `alone`. */
  readonly state: "same" | "differs" | "alone";
  readonly rows: readonly Row[];
  /** More of its instructions than the rows hold. */
  readonly text: string;
}

/** A function's control flow with a place for everything. */
export interface Drawing extends Omit<Layout, "boxes"> {
  readonly blocks: readonly DrawnBlock[];
}

/** A drawing, or the reason that there is none. */
export type Side = Drawing | "absent" | "too large";

/** The size of a character of a block's text, and the space around the text. */
export interface Metrics extends Size {
  readonly padding: number;
}

type Code = ReadonlyMap<number, readonly string[]>;

const MOST_BLOCKS: number = 2000;
/** Between the label and the terminator. */
const MOST_INSTRUCTIONS: number = 6;
const MOST_COLUMNS: number = 46;
const MOST_IN_TEXT: number = 60;

/** Draws a function before and after. */
export function drawFlow({ before, after, names, functionId }: Comparison, metrics: Metrics): [Side, Side] {
  const codeOf = (binary: Uint8Array): Code => {
    const code = new Map<number, string[]>();
    for (const { blockId, text } of list(binary, names, functionId)) {
      if (!code.get(blockId)?.push(text)) code.set(blockId, [text]);
    }
    return code;
  };
  const side = (binary: Uint8Array, own: Code, other: Code): Side => {
    const graph = own.size > 0 && flowGraphs(binary).find(({ id }): boolean => id === functionId);
    if (!graph) return "absent";
    return graph.nodes.length > MOST_BLOCKS ? "too large" : draw(graph, own, other, metrics);
  };
  const [first, second] = [codeOf(before), codeOf(after)];
  return [side(before, first, second), side(after, second, first)];
}

function draw(graph: FlowGraph, own: Code, other: Code, { width, height, padding }: Metrics): Drawing {
  const contents = new Map(
    graph.nodes.map((node) => [node, contentsOf(node, own.get(node.id) ?? [], other.get(node.id))]),
  );
  const { boxes, ...layout } = layOut(graph, (node): Size => {
    const rows = contents.get(node)?.rows ?? [];
    const columns = Math.max(...rows.map(({ text }): number => text.length));
    return { width: Math.ceil(columns * width) + 2 * padding, height: rows.length * height + 2 * padding };
  });
  const blocks = Array.from(contents, ([{ id }, rest]): DrawnBlock => ({ id, box: boxes.get(id) as Box, ...rest }));
  return { ...layout, blocks };
}

/** The label, the terminator, and a few of the instructions between, first of all those that the other side lacks. */
function contentsOf(
  { heads }: FlowNode,
  lines: readonly string[],
  others: readonly string[] | undefined,
): Omit<DrawnBlock, "id" | "box"> {
  const known = new Set(others);
  const [label = "", ...body] = lines;
  const all = body.map((text): Row => ({ text: clipped(text), kind: known.has(text) ? "plain" : "differs" }));
  const middle = all.slice(0, -1);
  const ranked = middle.toSorted((a, b): number => Number(a.kind === "plain") - Number(b.kind === "plain"));
  const shown = new Set(ranked.slice(0, MOST_INSTRUCTIONS - Number(middle.length > MOST_INSTRUCTIONS)));
  const hidden = middle.length - shown.size;
  const rows: Row[] = [
    { text: clipped(label.replace(" = OpLabel", heads ? ` · ${heads}` : "")), kind: "label" },
    ...middle.filter((row): boolean => shown.has(row)),
    ...(hidden > 0 ? [{ text: `… and ${hidden} more`, kind: "gap" } as const] : []),
    ...all.slice(-1),
  ];
  const state = !others ? "alone" : others.join("\n") === lines.join("\n") ? "same" : "differs";
  return { state, rows, text: lines.slice(0, MOST_IN_TEXT).join("\n") };
}

function clipped(line: string): string {
  return line.length > MOST_COLUMNS ? `${line.slice(0, MOST_COLUMNS - 1)}…` : line;
}
