import type { Scene } from "../views/scene.js";

/** What a tab shows. Only the open one is kept up to date. */
export interface Panel {
  /** Whether it shows the chosen step, rather than the whole run. */
  readonly followsSteps: boolean;
  show(scene: Scene): void;
}

/** Puts the titles on a panel's sides. */
export function setHeadings(panel: Element, headings: readonly string[]): void {
  for (const [side, heading] of panel.querySelectorAll(".sides h3").entries())
    heading.textContent = headings[side] ?? "";
}
