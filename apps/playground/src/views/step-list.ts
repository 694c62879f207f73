import type { Run } from "../engine/run.js";
import type { Step } from "../engine/steps.js";
import { figure, find, html, svg } from "./dom.js";
import { titleOf } from "./scene.js";

const CHART_HEIGHT: number = 100;

/** A run's steps as a list and as a chart. */
export class StepList {
  private readonly list: HTMLElement = find("#steps");
  private readonly chart: SVGSVGElement = find("#chart");

  constructor(private readonly onChoose: (position: number) => void) {}

  show(run: Run): void {
    const sizes = run.steps.map(({ before, after }, at): number => (at === 0 ? before : after).length);
    const largest = Math.max(...sizes);
    const bar = (step: Step, at: number): SVGElement => {
      const size = sizes[at] as number;
      const height = (CHART_HEIGHT * size) / largest;
      return svg(
        "g",
        {},
        svg("title", {}, `${at === 0 ? "Input" : titleOf(step)}: ${figure(size)} bytes`),
        svg("rect", { class: "column", x: at, width: 1, height: CHART_HEIGHT }),
        svg("rect", { class: "size", x: at + 0.08, y: CHART_HEIGHT - height, width: 0.84, height }),
      );
    };
    this.list.replaceChildren(...run.steps.map((step, at): HTMLElement => row(run, step, at)));
    this.chart.setAttribute("viewBox", `0 0 ${sizes.length} ${CHART_HEIGHT}`);
    this.chart.replaceChildren(...run.steps.map(bar));
    for (const { children } of [this.list, this.chart]) {
      for (const [at, child] of [...children].entries()) child.addEventListener("click", (): void => this.onChoose(at));
    }
  }

  /** Marks the chosen step, and fades those that are not among `relevant`. */
  select(position: number, relevant: readonly number[]): void {
    const kept = new Set(relevant);
    for (const [at, item] of [...this.list.children].entries()) {
      item.ariaSelected = String(at === position);
      item.classList.toggle("idle", !kept.has(at));
      this.chart.children[at]?.classList.toggle("chosen", position === 0 ? kept.has(at) : at === position);
    }
    this.list.setAttribute("aria-activedescendant", `step-${position}`);
    this.list.children[position]?.scrollIntoView({ block: "nearest" });
  }
}

function row(run: Run, step: Step, at: number): HTMLElement {
  const change = at === 0 ? run.output.length - run.input.length : step.after.length - step.before.length;
  const amount = change === 0 ? "0" : `${change > 0 ? "+" : "−"}${figure(Math.abs(change))}`;
  // A function that is inlined goes, but it is the caller that is of interest.
  const left = step.functions.filter((each): boolean => each.change !== "removed");
  const names = (left.length > 0 ? left : step.functions).map(({ id }) => run.functions.get(id)).join(", ");
  const where = at === 0 ? "" : names || "declarations";
  return html(
    "div",
    { id: `step-${at}`, role: "option", title: at === 0 ? "" : `${step.passes.join(", ")} in ${where}` },
    html("span", { class: "ordinal" }, at === 0 ? "" : String(at)),
    html("span", { class: "name" }, html("b", {}, titleOf(step)), " ", html("small", {}, where)),
    html("span", { class: change < 0 ? "shrank" : change > 0 ? "grew" : "caption" }, amount),
  );
}
