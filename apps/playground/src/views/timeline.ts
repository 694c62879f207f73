import type { Run, Step } from "../engine/run.js";
import { figure, find, html, svg } from "./dom.js";

/** Two modules to compare, with a title for each. */
export interface Comparison {
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  readonly titles: readonly [string, string];
}

const CHART_HEIGHT: number = 100;
const MOVES: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

function titleOf({ passes }: Step): string {
  return passes.length > 2 ? `${passes[0]} and ${passes.length - 1} more` : passes.join(", ");
}

/** A run's steps as a chart and as a list. Position 0 is the whole run, and position N its Nth step. */
export class Timeline {
  private readonly list: HTMLElement = find("#steps");
  private readonly chart: SVGSVGElement = find("#chart");
  private readonly previous: HTMLButtonElement = find("#previous");
  private readonly next: HTMLButtonElement = find("#next");
  private run: Run | undefined;
  private position: number = 0;

  constructor(private readonly onMove: () => void) {
    this.previous.addEventListener("click", (): void => this.moveTo(this.position - 1));
    this.next.addEventListener("click", (): void => this.moveTo(this.position + 1));
    this.list.addEventListener("keydown", (event): void => {
      const move = MOVES[event.key];
      if (!move) return;
      event.preventDefault();
      this.moveTo(this.position + move);
    });
  }

  get comparison(): Comparison | undefined {
    if (!this.run) return undefined;
    const { input, output, steps } = this.run;
    const [earlier, step] = [steps[this.position - 2], steps[this.position - 1]];
    if (!step) return { before: input, after: steps.at(-1)?.binary ?? output, titles: ["Input", "Optimized"] };
    return { before: earlier?.binary ?? input, after: step.binary, titles: ["Before", `After ${titleOf(step)}`] };
  }

  show(run: Run): void {
    this.run = run;
    const sizes = [run.input.length, ...run.steps.map(({ binary }): number => binary.length)];
    const titles = ["All passes", ...run.steps.map(titleOf)];
    const growth = (at: number): number =>
      at === 0 ? run.output.length - run.input.length : (sizes[at] ?? 0) - (sizes[at - 1] ?? 0);
    const largest = Math.max(...sizes);

    const row = (title: string, at: number): HTMLElement => {
      const change = growth(at);
      const amount = change === 0 ? "0" : `${change > 0 ? "+" : "−"}${figure(Math.abs(change))}`;
      return html(
        "div",
        { id: `step-${at}`, role: "option", title: run.steps[at - 1]?.passes.join(", ") ?? title },
        html("span", { class: "ordinal" }, at === 0 ? "" : String(at)),
        html("span", { class: "name" }, title),
        html("span", { class: change < 0 ? "shrank" : change > 0 ? "grew" : "caption" }, amount),
      );
    };
    const bar = (size: number, at: number): SVGElement => {
      const height = (CHART_HEIGHT * size) / largest;
      return svg(
        "g",
        {},
        svg("title", {}, `${at === 0 ? "Input" : titles[at]}: ${figure(size)} bytes`),
        svg("rect", { class: "column", x: at, width: 1, height: CHART_HEIGHT }),
        svg("rect", { class: "bar", x: at + 0.08, y: CHART_HEIGHT - height, width: 0.84, height }),
      );
    };
    this.list.replaceChildren(...titles.map(row));
    this.chart.setAttribute("viewBox", `0 0 ${sizes.length} ${CHART_HEIGHT}`);
    this.chart.replaceChildren(...sizes.map(bar));
    for (const { children } of [this.list, this.chart]) {
      for (const [at, child] of [...children].entries()) child.addEventListener("click", (): void => this.moveTo(at));
    }
    this.select(0);
  }

  private moveTo(position: number): void {
    if (!this.run || position < 0 || position > this.run.steps.length) return;
    this.select(position);
    this.onMove();
  }

  private select(position: number): void {
    const count = this.run?.steps.length ?? 0;
    this.position = position;
    for (const [at, row] of [...this.list.children].entries()) row.ariaSelected = String(at === position);
    for (const [at, bar] of [...this.chart.children].entries())
      bar.classList.toggle("chosen", position === 0 || at === position);
    this.list.setAttribute("aria-activedescendant", `step-${position}`);
    this.list.children[position]?.scrollIntoView({ block: "nearest" });
    this.previous.disabled = position === 0;
    this.next.disabled = position === count;
    find("#position").textContent = position === 0 ? "All passes" : `Step ${position} of ${count}`;
  }
}
