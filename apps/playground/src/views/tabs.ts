import { find } from "./dom.js";

/** The row of tabs, which shows one panel at a time. A tab goes by the id of its panel in index.html. */
export class Tabs {
  current: string = "changes";
  private readonly buttons = new Map<string, HTMLElement>();

  constructor(private readonly onOpen: () => void) {
    for (const button of document.querySelectorAll<HTMLElement>("[role=tab]")) {
      const tab = button.getAttribute("aria-controls") as string;
      this.buttons.set(tab, button);
      button.addEventListener("click", (): void => this.open(tab));
    }
  }

  open(chosen: string): void {
    if (this.buttons.has(chosen)) this.current = chosen;
    for (const [tab, button] of this.buttons) {
      button.ariaSelected = String(tab === this.current);
      find(`#${tab}`).hidden = tab !== this.current;
    }
    this.onOpen();
  }
}
