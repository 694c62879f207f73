import { readSaved, type Saved, writeSaved } from "./saved.js";

const KEY: string = "spirvana-playground";

/** The first keeps tabs apart, and the second outlasts them. A browser that forbids storage throws on the mention. */
const STORES: readonly (() => Storage)[] = [(): Storage => sessionStorage, (): Storage => localStorage];

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function load(): Saved | undefined {
  return STORES.map((store): Saved | undefined => readSaved(attempt(() => store().getItem(KEY)) ?? "")).find(Boolean);
}

/** Stores as many of the works as there is room for, newest first, and says whether the open one is among them. */
export function save(saved: Saved): boolean {
  const [inTab] = STORES.map((store): boolean =>
    saved.works.some((_, from): boolean | undefined =>
      attempt((): boolean => {
        store().setItem(KEY, writeSaved({ ...saved, works: saved.works.slice(from) }));
        return true;
      }),
    ),
  );
  return inTab === true;
}
