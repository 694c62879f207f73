import type { Run } from "../engine/run.js";
import { figure, find, html } from "./dom.js";

/** Puts a run's headline figures at the top of the sidebar. */
export function showSummary(fileName: string, { input, output }: Run): void {
  const percent = (100 * (output.length - input.length)) / input.length;
  find("#summary").replaceChildren(
    html("p", { class: "file", title: fileName }, fileName),
    html(
      "p",
      { class: "headline" },
      html("strong", { class: percent > 0 ? "grew" : "shrank" }, `${Math.abs(percent).toFixed(1)}%`),
      percent > 0 ? " larger" : " smaller",
    ),
    html("p", { class: "caption" }, `${figure(input.length)} → ${figure(output.length)} bytes`),
  );
}
