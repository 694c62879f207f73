import { Lane } from "../engine/lane.js";
import type { Run } from "../engine/run.js";
import type { Covered, Verdict } from "../engine/verdict.js";
import { CodeView } from "../views/code-view.js";
import { find, html } from "../views/dom.js";
import type { Scene } from "../views/scene.js";
import { ASSEMBLY, GLSL } from "../views/syntax.js";
import type { Panel } from "./panel.js";

const TITLES = { same: "No difference found", different: "The modules differ", inconclusive: "No verdict" } as const;

/** Whether the input and the result agree when both are run, and how much of the input those runs reached. */
export class CheckPanel implements Panel {
  readonly followsSteps: boolean = false;
  private readonly verdict: HTMLElement = find("#verdict");
  private readonly sides: HTMLElement = find("#check .sides");
  private readonly source = new CodeView(find("#checked-source .code"), "Source that was checked", GLSL);
  private readonly code = new CodeView(find("#checked-code .code"), "Instructions that were checked", ASSEMBLY);
  private readonly lane = new Lane(this.verdict, (message): void => this.say("inconclusive", message));
  private checked: Run | undefined;

  show({ run }: Scene): void {
    if (run === this.checked) return;
    this.checked = run;
    this.verdict.replaceChildren(html("p", { class: "caption" }, "Running both modules…"));
    this.sides.hidden = true;
    const { reference, output, names, glsl, settings } = run;
    this.lane.ask("checkRun", [{ reference, output, names, glsl }, settings.float], (verdict): void =>
      this.showCoverage(verdict),
    );
  }

  private showCoverage({ verdict, message, instructions, source }: Verdict): void {
    this.say(verdict, message);
    this.sides.hidden = false;
    find("#checked-source").hidden = !source;
    if (source) mark(this.source, source);
    mark(this.code, instructions);
  }

  private say(verdict: keyof typeof TITLES, message: string): void {
    this.verdict.replaceChildren(html("h3", { class: verdict }, TITLES[verdict]), html("p", {}, message));
  }
}

function mark(view: CodeView, { text, unreached }: Covered): void {
  view.show(text, { unreached });
  view.reveal(unreached);
}
