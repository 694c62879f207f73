import { select } from "d3-selection";
import { type D3ZoomEvent, type ZoomBehavior, zoom, zoomIdentity } from "d3-zoom";
import type { Drawing, Flow, Metrics, Point } from "../engine/drawing.js";
import type { Problem } from "../engine/worker.js";
import { Lane } from "../lane.js";
import { figure, find, html, svg } from "./dom.js";

/** Of the style sheet's 11-pixel monospace font. */
const METRICS: Metrics = { width: 6.7, height: 15, padding: 7 };
/** A graph opens no smaller than this, even if it must then be dragged into view. */
const LEAST_OPENING_SCALE: number = 0.45;

/** One function's control-flow graph, which can be dragged and zoomed. */
export class FlowView {
  private readonly lane: Lane;
  private readonly chooser: HTMLSelectElement;
  private readonly scene: SVGGElement = svg("g");
  private readonly canvas: SVGSVGElement = svg("svg", { role: "img", "aria-label": "Control-flow graph" }, this.scene);
  private readonly note: HTMLElement = html("p", { class: "note" });
  private readonly zoom: ZoomBehavior<SVGSVGElement, unknown> = zoom<SVGSVGElement, unknown>().scaleExtent([0.02, 3]);

  constructor(figureElement: Element, onChoose: (id: number) => void, onProblem: (problem: Problem) => void) {
    this.lane = new Lane(figureElement, onProblem);
    this.chooser = find("select", figureElement);
    this.chooser.addEventListener("change", (): void => onChoose(Number(this.chooser.value)));
    figureElement.append(this.canvas, this.note);
    this.zoom.on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>): void => {
      this.scene.setAttribute("transform", transform.toString());
    });
    select(this.canvas).call(this.zoom);
  }

  /** Shows the function with this id if the module has it, and else its first. */
  show(binary: Uint8Array, id: number | undefined): void {
    void this.lane.ask("drawFlow", [binary, id, METRICS], (flow): void => this.render(flow));
  }

  private render({ functions, chosen, drawing }: Flow): void {
    const option = ({ id, name, blocks }: Flow["functions"][number]): HTMLOptionElement =>
      new Option(`${name} · ${figure(blocks)} block${blocks === 1 ? "" : "s"}`, String(id), false, id === chosen);
    this.chooser.replaceChildren(...functions.map(option));
    const reason = chosen
      ? "This function is too large to draw here. “spirvana cfg” writes it for Graphviz."
      : "No function has a body.";
    this.note.textContent = drawing ? "" : reason;
    this.scene.replaceChildren(...(drawing ? shapesOf(drawing) : []));
    if (drawing) this.fit(drawing);
  }

  private fit({ width, height }: Drawing): void {
    const { clientWidth, clientHeight } = this.canvas;
    const scale = Math.min(1.1, clientWidth / width, Math.max(LEAST_OPENING_SCALE, clientHeight / height));
    const [left, top] = [(clientWidth - scale * width) / 2, Math.max(0, clientHeight - scale * height) / 2];
    select(this.canvas).call(this.zoom.transform, zoomIdentity.translate(left, top).scale(scale));
  }
}

function shapesOf({ constructs, edges, blocks }: Drawing): SVGElement[] {
  return [...constructs.map(constructShape), ...edges.map(edgeShape), ...blocks.map(blockShape)];
}

function constructShape({ box, kind }: Drawing["constructs"][number]): SVGElement {
  return svg("rect", { ...box, rx: 10, class: `construct ${kind}` });
}

function blockShape({ box, lines, text }: Drawing["blocks"][number]): SVGElement {
  const { height, padding } = METRICS;
  const row = (line: string, at: number): SVGElement =>
    svg(
      "text",
      { class: at === 0 ? "label" : "", x: box.x + padding, y: box.y + padding + (at + 0.75) * height },
      line,
    );
  return svg("g", { class: "block" }, svg("title", {}, text), svg("rect", { ...box, rx: 6 }), ...lines.map(row));
}

function edgeShape({ kind, label, points, labelAt }: Drawing["edges"][number]): SVGElement {
  const [from, to] = points.slice(-2) as [Point, Point];
  const turn = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: `edge ${kind}` },
    svg("path", { d: smoothPath(points) }),
    svg("polygon", { points: "0,0 -7,3.5 -7,-3.5", transform: `translate(${to.x} ${to.y}) rotate(${turn})` }),
    svg("text", { ...labelAt }, label),
  );
}

/** Rounds each corner of a route, from the middle of one leg to the middle of the next. */
function smoothPath(points: readonly Point[]): string {
  const parts = points.map(({ x, y }, at): string => {
    const next = points[at + 1];
    if (at === 0 || !next) return `${at === 0 ? "M" : "L"}${x},${y}`;
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return parts.join("");
}
