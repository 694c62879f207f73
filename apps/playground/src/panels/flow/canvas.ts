import type { ZoomTransform } from "d3-zoom";
import type { Drawing, DrawnBlock, Metrics, Side } from "../../engine/graph/drawing.js";
import { type Box, overlap, type Point } from "../../engine/graph/geometry.js";
import type { Route } from "../../engine/graph/layout.js";
import { html, svg } from "../../views/dom.js";

/** Of the style sheet's 11-pixel monospace font. */
export const METRICS: Metrics = { width: 6.7, height: 15, padding: 7 };
/** Below this scale no text can be read. */
const LEGIBLE: number = 0.3;
const CORNER: number = 7;
const LONGEST_LABEL: number = 16;

const NOTES = {
  absent: "The module does not have this function here.",
  "too large": "This function is too large to draw here. “spirvana cfg” writes it for Graphviz.",
} as const;

/** One side's picture of a function. Blocks get their text when they come into view, since text is slow to lay out. */
export class Canvas {
  drawing: Drawing | undefined;
  /** Where the drawing's origin lies in the space that both sides share. */
  shift: Point = { x: 0, y: 0 };
  private readonly shapes: SVGGElement = svg("g", { class: "shapes" });
  private readonly scene: SVGGElement = svg("g", { class: "scene" }, this.shapes);
  readonly element: SVGSVGElement = svg("svg", { role: "img", "aria-label": "Control-flow graph" }, this.scene);
  private readonly note: HTMLElement = html("p", { class: "note" });
  private readonly blank = new Map<DrawnBlock, SVGElement>();

  constructor(figure: Element) {
    figure.append(this.element, this.note);
  }

  show(side: Side): void {
    this.drawing = typeof side === "string" ? undefined : side;
    this.note.textContent = typeof side === "string" ? NOTES[side] : "";
    const { frames = [], routes = [], blocks = [] } = this.drawing ?? {};
    this.blank.clear();
    for (const block of blocks) {
      const attributes = { class: `block ${block.state}`, "data-id": block.id };
      this.blank.set(block, svg("g", attributes, svg("rect", { ...block.box, rx: 6 })));
    }
    this.shapes.replaceChildren(
      ...frames.map(({ box, kind }): SVGElement => svg("rect", { ...box, rx: 10, class: `construct ${kind}` })),
      ...routes.map(edgeShape),
      ...this.blank.values(),
    );
  }

  /** A block's place in the shared space. */
  boxOf({ box }: DrawnBlock): Box {
    return { ...box, x: box.x + this.shift.x, y: box.y + this.shift.y };
  }

  /** `view` is the part of the shared space that `transform` brings on screen. */
  look(transform: ZoomTransform, view: Box): void {
    this.scene.setAttribute("transform", transform.toString());
    this.shapes.setAttribute("transform", `translate(${this.shift.x} ${this.shift.y})`);
    for (const [block, shape] of transform.k < LEGIBLE ? [] : this.blank) {
      if (!overlap(this.boxOf(block), view)) continue;
      shape.append(...textOf(block));
      this.blank.delete(block);
    }
  }
}

function textOf({ box, rows, text }: DrawnBlock): SVGElement[] {
  const { height, padding } = METRICS;
  const lines = rows.map(({ text, kind }, at): SVGElement => {
    return svg("text", { class: kind, x: box.x + padding, y: box.y + padding + (at + 0.75) * height }, text);
  });
  return [svg("title", {}, text), ...lines];
}

function edgeShape({ kind, label, points, labelAt }: Route): SVGElement {
  const { x, y } = points.at(-1) as Point;
  const shortLabel = label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
  return svg(
    "g",
    { class: `edge ${kind}` },
    svg("path", { d: roundedPath(points) }),
    svg("polygon", { points: `${x},${y} ${x - 3.5},${y - 7} ${x + 3.5},${y - 7}` }),
    ...(label ? [svg("text", { ...labelAt }, shortLabel)] : []),
  );
}

function roundedPath(points: readonly Point[]): string {
  const toward = (from: Point, to: Point): string => {
    const along = (delta: number): number => Math.sign(delta) * Math.min(CORNER, Math.abs(delta) / 2);
    return `${from.x + along(to.x - from.x)},${from.y + along(to.y - from.y)}`;
  };
  const parts = points.map((point, at): string => {
    const [previous, next] = [points[at - 1], points[at + 1]];
    if (!previous || !next) return `${previous ? "L" : "M"}${point.x},${point.y}`;
    return `L${toward(point, previous)}Q${point.x},${point.y} ${toward(point, next)}`;
  });
  return parts.join("");
}
