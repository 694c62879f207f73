import { Lane } from "../engine/lane.js";
import type { Run } from "../engine/run.js";
import { find, html } from "../views/dom.js";
import type { Scene } from "../views/scene.js";
import type { Panel } from "./panel.js";

const TITLES = { same: "No difference found", different: "The modules differ", inconclusive: "No verdict" } as const;

/** Whether the input and the result agree when both are run, and how much of the input those runs reached. */
export class CheckPanel implements Panel {
  readonly followsSteps: boolean = false;
  private readonly verdict: HTMLElement = find("#verdict");
  private readonly lane = new Lane(this.verdict, (message): void => this.say("inconclusive", message));
  private checked: Run | undefined;

  show({ run }: Scene): void {
    if (run === this.checked) return;
    this.checked = run;
    this.verdict.replaceChildren(html("p", { class: "caption" }, "Running both modules…"));
    this.lane.ask("checkRun", [run.reference, run.output, run.settings.float], ({ verdict, message }): void =>
      this.say(verdict, message),
    );
  }

  private say(verdict: keyof typeof TITLES, message: string): void {
    this.verdict.replaceChildren(html("h3", { class: verdict }, TITLES[verdict]), html("p", {}, message));
  }
}
