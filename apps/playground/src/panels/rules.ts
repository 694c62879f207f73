import type { Explanation } from "@spirvana/passes";
import type { Run } from "../engine/run.js";
import { action, figure, find, html } from "../views/dom.js";
import type { Scene } from "../views/scene.js";
import type { Settings } from "../work/work.js";
import type { Panel } from "./panel.js";
import { ruleAnchor } from "./rule-anchor.js";

/** More rows than this would stall the page, and nobody would read them. */
const MOST_ROWS: number = 300;

/** The folding rules that were held back, with the reason and the remedy, and those that fired. */
export class RulesPanel implements Panel {
  readonly followsSteps: boolean = false;

  constructor(private readonly change: (settings: Partial<Settings>) => void) {}

  show({ run }: Scene): void {
    // What is said of no instruction is about growth, which the summary explains.
    const placed = run.report.explanations?.filter(({ ids }): boolean => ids.length > 0) ?? [];
    const fired = placed.filter(({ outcome }): boolean => outcome === "fired");
    const heldBack = placed.filter(({ outcome }): boolean => outcome !== "fired");
    find("#rules").replaceChildren(...this.group("Fired", fired, run), ...this.group("Held back", heldBack, run));
  }

  private group(title: string, explanations: readonly Explanation[], run: Run): HTMLElement[] {
    const hidden = explanations.length - MOST_ROWS;
    const remark =
      hidden > 0 ? `“spirvana --explain” lists ${figure(hidden)} more.` : explanations.length === 0 ? "None." : "";
    return [
      html("h2", {}, `${title} · ${figure(explanations.length)}`),
      html("ul", {}, ...explanations.slice(0, MOST_ROWS).map((each): HTMLElement => this.row(each, run))),
      html("p", { class: "caption" }, remark),
    ];
  }

  private row(explanation: Explanation, { report }: Run): HTMLElement {
    const { pattern, reason, rule, outcome } = explanation;
    const isOfPass = report.passes.some(({ name }): boolean => name === rule);
    return html(
      "li",
      {},
      html("span", { class: "caption" }, placeOf(explanation)),
      html("code", {}, pattern),
      html(
        "span",
        {},
        html("span", { class: outcome === "fired" ? "shrank" : "grew" }, reason),
        ...this.remedy(explanation),
      ),
      isOfPass
        ? html("span", { class: "caption" }, rule)
        : html("a", { href: `rules.html#${ruleAnchor(rule, pattern)}`, target: "_blank" }, rule),
    );
  }

  private remedy({ outcome, allowedBy }: Explanation): (string | Node)[] {
    if (allowedBy)
      return [action(`The float mode “${allowedBy}” allows it`, (): void => this.change({ float: allowedBy }))];
    return outcome === "liberty" ? [html("small", {}, "No float mode allows it here")] : [];
  }
}

function placeOf({ source, function: name, ids }: Explanation): string {
  const line = source && (source.file ? `${source.file}:${source.line}` : `line ${source.line}`);
  const place = line ?? `${name.replace(/\(.*/s, "")} %${ids[0]}`;
  return ids.length > 1 ? `${place} ×${ids.length}` : place;
}
