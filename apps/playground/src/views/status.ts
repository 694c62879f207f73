import type { CheckResult } from "@spirvana/interp";
import { find, html } from "./dom.js";

type Tone = "plain" | "good" | "warning" | "bad";

/** Sets the line at the foot of the page. With `follow`, it is a link. */
export function showStatus(tone: Tone, text: string, follow?: () => void): void {
  const status = find("#status");
  const line = follow ? html("button", { type: "button" }, text) : html("span", {}, text);
  if (follow) line.addEventListener("click", follow);
  status.dataset.tone = tone;
  status.replaceChildren(line);
}

export function showVerdict({ verdict, message }: CheckResult): void {
  const tones = { same: "good", different: "bad", inconclusive: "warning" } as const;
  showStatus(tones[verdict], `Check: ${message}`);
}
