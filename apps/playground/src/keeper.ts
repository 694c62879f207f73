import { figure, onClick } from "./views/dom.js";
import { complain, showStatus } from "./views/status.js";
import { carriesWork, fragmentOf, LONGEST_FRAGMENT, readFragment } from "./work/link.js";
import type { Saved } from "./work/saved.js";
import { save } from "./work/storage.js";
import type { Work } from "./work/work.js";

/** Keeps the page's state in the browser's storage, and passes it through links. */
export class Keeper {
  constructor(
    private readonly snapshot: () => Saved,
    private readonly openLinked: (saved: Saved | undefined) => void,
  ) {
    onClick("#share", (): void => void this.share());
    window.addEventListener("hashchange", (): boolean => this.followLink());
    window.addEventListener("beforeunload", (event): void => {
      // A file can be opened again, but text that is too long to store would be lost.
      if (!this.store() && !this.snapshot().works.at(-1)?.binary) event.preventDefault();
    });
    // A phone may end a page in the background without a word.
    document.addEventListener("visibilitychange", (): boolean => document.hidden && this.store());
  }

  /** Says whether the open module fitted. */
  store(): boolean {
    return save(this.snapshot());
  }

  /** Opens what the address carries, and says whether it claims to carry anything. */
  followLink(): boolean {
    const { hash } = location;
    if (!carriesWork(hash)) return false;
    void readFragment(hash).then(this.openLinked);
    return true;
  }

  /** Once the page has moved on from a link, a reload must not lead back to it. */
  leaveLink(): void {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  }

  private async share(): Promise<void> {
    const saved = this.snapshot();
    const fragment = await fragmentOf({ ...saved, works: [{ ...(saved.works.at(-1) as Work), origin: "opened" }] });
    if (!fragment) return complain(`This module does not fit in a link of ${figure(LONGEST_FRAGMENT)} characters`);
    history.replaceState(null, "", fragment);
    try {
      await navigator.clipboard.writeText(location.href);
      showStatus("good", "Link copied. It holds the module and the settings, and nothing was sent anywhere");
    } catch {
      showStatus("warning", "The browser refused the clipboard: copy the link from the address bar");
    }
  }
}
