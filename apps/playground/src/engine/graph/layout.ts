// A general layout takes seconds for an inlined shader, and moves everything when a little changes. Structured control
// flow allows one that is linear, and that keeps the shape of the code.
import type { FlowEdge, FlowGraph, FlowNode } from "@spirvana/ir";
import { type Box, centreOf, type Point, type Size } from "./geometry.js";
import { type Nest, nest, type Slot, type Stack } from "./stacks.js";

export interface Route extends FlowEdge {
  /** Joined by level and upright lines, which cross no block. */
  readonly points: readonly Point[];
  readonly labelAt: Point;
}

export interface Layout extends Size {
  /** By the id of a block. */
  readonly boxes: ReadonlyMap<number, Box>;
  /** Each before those inside it. */
  readonly frames: readonly { readonly box: Box; readonly kind: string }[];
  readonly routes: readonly Route[];
}

const ROW_GAP: number = 46;
const ARM_GAP: number = 20;
const LANE_GAP: number = 12;
const FRAME_PADDING: number = 10;
/** How far outside a row the edges turn. */
const TURN: number = 17;

type Side = -1 | 1;

/** Part of an edge's way: out of a row of a stack, and past other rows if it takes a lane at one side. */
interface Leg extends Slot {
  readonly side: Side | 0;
  readonly lane: number;
  /** The row that it passes on to, which may be one past the last. */
  readonly until: number;
}

export function layOut(graph: FlowGraph, sizeOf: (node: FlowNode) => Size): Layout {
  return new Arrangement(nest(graph), sizeOf).layOut(graph.edges.filter(isTaken));
}

/** The frames show what the other edges declare. */
function isTaken({ kind }: FlowEdge): boolean {
  return kind === "forward" || kind === "back";
}

function isStack(cell: FlowNode | Stack): cell is Stack {
  return "rows" in cell;
}

class Arrangement {
  /** The blocks that the lanes at each side of a stack lead to, from the inside out. */
  private readonly lanes = new Map<Stack, Record<Side, number[]>>();
  private readonly sizes = new Map<Stack, Size & { readonly margin: number; readonly rows: readonly Size[] }>();
  private readonly rowBoxes = new Map<Stack, Box[]>();
  private readonly boxes = new Map<number, Box>();
  private readonly frames: Layout["frames"][number][] = [];

  constructor(
    private readonly nest: Nest,
    private readonly sizeOfBlock: (node: FlowNode) => Size,
  ) {}

  layOut(edges: readonly FlowEdge[]): Layout {
    const ways = edges.map((edge): Leg[] => this.legsOf(edge));
    const { width, height } = this.measure(this.nest.root);
    this.place(this.nest.root, { x: 0, y: 0 });
    const routes = edges.map((edge, at): Route => this.route(edge, ways[at] as Leg[]));
    return { width, height, boxes: this.boxes, frames: this.frames, routes };
  }

  /** Climbs out of the stacks around the source until one holds the target too. */
  private legsOf({ from, to }: FlowEdge): Leg[] {
    const targetRows = new Map<Stack, number>();
    for (let slot = this.nest.slots.get(to); slot; slot = slot.stack.outer) targetRows.set(slot.stack, slot.row);
    const legs: Leg[] = [];
    for (let slot = this.nest.slots.get(from); slot; slot = slot.stack.outer) {
      const { stack, row } = slot;
      const until = targetRows.get(stack) ?? stack.rows.length;
      const side = until === row + 1 ? 0 : until > row ? 1 : -1;
      legs.push({ stack, row, until, side, lane: side === 0 ? 0 : this.laneTo(to, stack, side) });
      if (targetRows.has(stack)) break;
    }
    return legs;
  }

  private laneTo(target: number, stack: Stack, side: Side): number {
    const lanes = this.lanes.get(stack) ?? { [-1]: [], 1: [] };
    this.lanes.set(stack, lanes);
    if (!lanes[side].includes(target)) lanes[side].push(target);
    return lanes[side].indexOf(target) + 1;
  }

  private sizeOf(cell: FlowNode | Stack): Size {
    return isStack(cell) ? (this.sizes.get(cell) ?? this.measure(cell)) : this.sizeOfBlock(cell);
  }

  private measure(stack: Stack): Size {
    const rows = stack.rows.map((cells): Size => {
      const sizes = cells.map((cell): Size => this.sizeOf(cell));
      return {
        width: sizes.reduce((sum, { width }): number => sum + ARM_GAP + width, -ARM_GAP),
        height: Math.max(...sizes.map(({ height }): number => height)),
      };
    });
    const lanes = Object.values(this.lanes.get(stack) ?? {}).map(({ length }): number => length);
    const sides = LANE_GAP * Math.max(0, ...lanes) + (stack.frame ? FRAME_PADDING : 0);
    const margin = stack.frame ? TURN + FRAME_PADDING : 0;
    const width = Math.max(...rows.map((row): number => row.width)) + 2 * sides;
    const height = rows.reduce((sum, row): number => sum + ROW_GAP + row.height, 2 * margin - ROW_GAP);
    this.sizes.set(stack, { width, height, margin, rows });
    return { width, height };
  }

  private place(stack: Stack, { x, y }: Point): void {
    const { width, height, margin, rows } = this.sizes.get(stack) ?? { width: 0, height: 0, margin: 0, rows: [] };
    if (stack.frame) this.frames.push({ box: { x, y, width, height }, kind: stack.frame });
    const placed: Box[] = [];
    let top = y + margin;
    for (const [at, row] of rows.entries()) {
      let left = x + (width - row.width) / 2;
      placed.push({ x: left, y: top, ...row });
      for (const cell of stack.rows[at] ?? []) {
        const size = this.sizeOf(cell);
        if (isStack(cell)) this.place(cell, { x: left, y: top });
        else this.boxes.set(cell.id, { x: left, y: top, ...size });
        left += size.width + ARM_GAP;
      }
      top += row.height + ROW_GAP;
    }
    this.rowBoxes.set(stack, placed);
  }

  private route(edge: FlowEdge, legs: readonly Leg[]): Route {
    const [source, target] = [this.boxes.get(edge.from) as Box, this.boxes.get(edge.to) as Box];
    const firstSide = legs[0]?.side ?? 0;
    const start = { x: centreOf(source).x + (firstSide * source.width) / 3, y: source.y + source.height };
    const points = [start];
    const turn = (y: number, x: number): void => {
      const last = points.at(-1) as Point;
      if (last.x !== x) points.push({ x: last.x, y }, { x, y });
    };
    let entry = target.y;
    for (const { stack, row, until, side, lane } of legs) {
      const rows = this.rowBoxes.get(stack) as Box[];
      const left = rows[row] as Box;
      entry = rows[until]?.y ?? entry;
      if (side === 0) continue;
      const reach = Math.max(...rows.map(({ width }): number => width)) / 2 + lane * LANE_GAP;
      turn(left.y + left.height + TURN, centreOf(left).x + side * reach);
    }
    const end = { x: centreOf(target).x, y: target.y };
    turn(entry - TURN, end.x);
    // Arms leave their block together, and can be told apart only where they arrive.
    const isArm = firstSide === 0 && legs.length === 1;
    const labelAt = isArm ? { x: end.x + 7, y: entry - 8 } : { x: start.x + 5, y: start.y + 9 };
    return { ...edge, points: [...points, end], labelAt };
  }
}
