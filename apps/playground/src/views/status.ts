import { find, html } from "./dom.js";

export type Tone = "plain" | "good" | "warning" | "bad";

/** Sets the line at the foot of the page. */
export function showStatus(tone: Tone, ...content: (string | Node)[]): void {
  const status = find("#status");
  status.dataset.tone = tone;
  status.replaceChildren(html("span", {}, ...content));
}

export function complain(message: string): void {
  showStatus("bad", message);
}
