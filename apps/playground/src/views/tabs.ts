import { find } from "./dom.js";

/** The id of a panel in index.html. */
export type Tab = "source" | "changes" | "flow" | "rules";

/** The row of tabs, which shows one panel at a time. */
export class Tabs {
  current: Tab = "changes";
  private readonly buttons = new Map<Tab, HTMLElement>();

  constructor(private readonly onOpen: () => void) {
    for (const button of document.querySelectorAll<HTMLElement>("[role=tab]")) {
      const tab = button.getAttribute("aria-controls") as Tab;
      this.buttons.set(tab, button);
      button.addEventListener("click", (): void => this.open(tab));
    }
  }

  open(chosen: Tab): void {
    this.current = chosen;
    for (const [tab, button] of this.buttons) {
      button.ariaSelected = String(tab === chosen);
      find(`#${tab}`).hidden = tab !== chosen;
    }
    this.onOpen();
  }
}
