import type { Run } from "../engine/run.js";
import type { Settings } from "../work/work.js";
import { action, counted, figure, find, html } from "./dom.js";

/** Why a pass makes a module larger, for those that do so on purpose. */
const PURPOSES: Readonly<Record<string, string>> = {
  inline: "it copies a function into each caller, which saves the calls",
  unroll: "it repeats the body of a loop, which saves its branches",
  "merge-returns": "a function needs a single exit before it is inlined",
  "split-aggregates": "it handles the members of a local one by one, so that they can stay in registers",
  "portable-shapes": "it rewrites shapes that drivers or translators trip over",
  "hide-restricted-constants": "it reads from a variable what would be invalid as a constant",
};
const MOST_CAUSES: number = 2;

/** Puts a run's headline figures at the top of the sidebar, and the reason if the module grew. */
export function showSummary(title: string, run: Run, change: (settings: Partial<Settings>) => void): void {
  const { input, output } = run;
  const percent = (100 * (output.length - input.length)) / input.length;
  const remedy = run.settings.preset === "-O" ? [action("Try -Os", (): void => change({ preset: "-Os" }))] : [];
  find("#summary").replaceChildren(
    html("p", { class: "file", title }, title),
    html(
      "p",
      { class: "headline" },
      html("strong", { class: percent > 0 ? "grew" : "shrank" }, `${Math.abs(percent).toFixed(1)}%`),
      percent > 0 ? " larger" : " smaller",
    ),
    html("p", { class: "caption" }, `${figure(input.length)} → ${figure(output.length)} bytes`),
    ...(percent > 0 ? [html("p", { id: "growth" }, ...causesOfGrowth(run), ...remedy)] : []),
  );
}

/** A sentence for each of the passes that added most. */
function causesOfGrowth({ input, steps: [whole, ...steps] }: Run): string[] {
  const added = new Map([["Writing the module out", whole.before.length - input.length]]);
  for (const { passes, before, after } of steps) {
    const name = passes.find((pass): boolean => pass in PURPOSES) ?? passes.join(", ");
    added.set(name, (added.get(name) ?? 0) + after.length - before.length);
  }
  const ranked = [...added].sort(([, left], [, right]): number => right - left).slice(0, MOST_CAUSES);
  const most = ranked[0]?.[1] ?? 0;
  return ranked
    .filter(([, bytes]): boolean => bytes > most / 5)
    .map(([name, bytes]) => `${name} added ${counted(bytes, "byte")}${PURPOSES[name] ? `: ${PURPOSES[name]}` : ""}. `);
}
