import type { Explanation } from "@spirvana/passes";
import { figure, find, html } from "./dom.js";

/** More rows than this would stall the page, and nobody would read them. */
const MOST_ROWS: number = 300;

/** Lists the folding rules that fired, and those that were held back with the reason. */
export function showRules(explanations: readonly Explanation[]): void {
  const hasFired = ({ outcome }: Explanation): boolean => outcome === "fired";
  find("#rules").replaceChildren(
    ...group("Fired", explanations.filter(hasFired)),
    ...group(
      "Held back",
      explanations.filter((each): boolean => !hasFired(each)),
    ),
  );
}

function group(title: string, explanations: readonly Explanation[]): HTMLElement[] {
  const hidden = explanations.length - MOST_ROWS;
  const remark =
    hidden > 0 ? `“spirvana --explain” lists ${figure(hidden)} more.` : explanations.length === 0 ? "None." : "";
  return [
    html("h2", {}, `${title} · ${figure(explanations.length)}`),
    html("table", {}, ...explanations.slice(0, MOST_ROWS).map(row)),
    html("p", { class: "caption" }, remark),
  ];
}

function row({ source, function: name, ids, pattern, reason, rule, outcome }: Explanation): HTMLElement {
  const place = source ? `${source.file}:${source.line}` : `${name} %${ids[0]}`;
  return html(
    "tr",
    {},
    html("td", { class: "caption" }, ids.length > 1 ? `${place} ×${ids.length}` : place),
    html("td", {}, html("code", {}, pattern)),
    html("td", { class: outcome === "fired" ? "shrank" : "grew" }, reason),
    html("td", { class: "caption" }, rule),
  );
}
