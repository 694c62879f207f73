import { LIMITS } from "@spirvana/ir";
import type { FloatMode, OptimizeOptions } from "@spirvana/passes";
import type { Run } from "./engine/run.js";
import type { Problem } from "./engine/worker.js";
import { download, forgetExample, watchForFiles } from "./files.js";
import { Lane } from "./lane.js";
import { Changes } from "./views/changes.js";
import { figure, find } from "./views/dom.js";
import { Editor } from "./views/editor.js";
import { FlowView } from "./views/flow.js";
import { showRules } from "./views/rules.js";
import { showStatus, showVerdict } from "./views/status.js";
import { showSummary } from "./views/summary.js";
import { Tabs } from "./views/tabs.js";
import { Timeline } from "./views/timeline.js";

/** How long typing must pause, in milliseconds, before the text is optimized. */
const TYPING_PAUSE: number = 350;

function complain({ message }: Problem): void {
  showStatus("bad", message);
}

function chosenOptions(): OptimizeOptions {
  const settings = new FormData(find<HTMLFormElement>("#settings"));
  const flags = [...(settings.has("strip") ? ["--strip-debug"] : []), settings.get("preset") as string];
  return { flags, float: settings.get("float") as FloatMode };
}

/** Holds the module and its latest run, and keeps the views in step with them. */
export class Playground {
  private readonly optimizer = new Lane(find("aside"), (problem): void => this.fail(problem));
  private readonly reader = new Lane(find("header"), complain);
  private readonly differ = new Lane(find("#changes"), complain);
  private readonly checker = new Lane(find("#check"), complain);
  private readonly editor = new Editor(find("#source"), (): void => this.optimizeSoon());
  private readonly changes = new Changes(find("#changes"));
  private readonly flows = ["#before-flow", "#after-flow"].map(
    (selector): FlowView => new FlowView(find(selector), (id): void => this.chooseFunction(id), complain),
  );
  private readonly tabs = new Tabs((): void => this.refresh());
  private readonly timeline = new Timeline((): void => this.showStep());

  private fileName: string = "module.spvasm";
  private run: Run | undefined;
  private functionId: number | undefined;
  private typingTimer: number | undefined;

  start(): void {
    this.tabs.open("changes");
    find("#settings").addEventListener("change", (): void => this.optimize());
    find("#download").addEventListener("click", (): void => this.run && download(this.fileName, this.run.output));
    find("#check").addEventListener("click", (): void => this.check());
    watchForFiles(
      (file): void => void this.open(file),
      (message): void => complain({ message }),
    );
  }

  private async open(file: File): Promise<void> {
    if (file.size > LIMITS.textBytes)
      return complain({ message: `${file.name} is larger than ${LIMITS.textBytes >> 20} MB` });
    const contents = await file.arrayBuffer().catch((): undefined => undefined);
    if (!contents) return complain({ message: `${file.name} cannot be read` });
    await this.reader.ask("readSource", [file.name, new Uint8Array(contents)], (source): void => {
      this.fileName = file.name;
      this.functionId = undefined;
      this.editor.source = source;
      this.optimize();
    });
  }

  private optimizeSoon(): void {
    forgetExample();
    this.optimizer.abandon();
    this.setRun(undefined);
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout((): void => this.optimize(), TYPING_PAUSE);
  }

  private optimize(): void {
    this.setRun(undefined);
    showStatus("plain", "Optimizing…");
    void this.optimizer.ask("run", [this.editor.source, chosenOptions()], (run): void => {
      const { warnings } = run.report;
      this.setRun(run);
      this.editor.mark();
      showSummary(this.editor.isEdited ? `${this.fileName} (edited)` : this.fileName, run);
      showRules(run.report.explanations ?? []);
      showStatus(
        warnings.length > 0 ? "warning" : "good",
        [`Optimized and verified in ${figure(Math.ceil(run.milliseconds))} ms`, ...warnings].join("; "),
      );
      this.timeline.show(run);
      this.refresh();
    });
  }

  /** Without a run, what is on show is out of date. */
  private setRun(run: Run | undefined): void {
    this.run = run;
    this.checker.abandon();
    document.body.classList.toggle("stale", !run);
    for (const selector of ["#check", "#download"]) find<HTMLButtonElement>(selector).disabled = !run;
  }

  private check(): void {
    if (!this.run) return;
    showStatus("plain", "Running both modules…");
    void this.checker.ask("check", [this.run.input, this.run.output, { float: chosenOptions().float }], showVerdict);
  }

  private fail(problem: Problem): void {
    const reveal = (): void => {
      this.tabs.open("source");
      this.editor.goToMark();
    };
    const hasLine = this.editor.mark(problem);
    showStatus("bad", problem.message, hasLine ? reveal : undefined);
    // Someone who is typing keeps their place.
    if (hasLine && (this.tabs.current !== "source" || !this.editor.isEdited)) reveal();
  }

  private showStep(): void {
    this.tabs.open(this.tabs.current === "flow" ? "flow" : "changes");
  }

  private chooseFunction(id: number): void {
    this.functionId = id;
    this.refresh();
  }

  /** Only the open panel is computed. */
  private refresh(): void {
    const { comparison } = this.timeline;
    if (!comparison) return;
    const { before, after, titles } = comparison;
    const panel = find(`#${this.tabs.current}`);
    for (const [side, heading] of panel.querySelectorAll(".sides h3").entries())
      heading.textContent = titles[side] ?? "";
    if (this.tabs.current === "changes") {
      void this.differ.ask("difference", [before, after], (found): void => this.changes.show(found));
    } else if (this.tabs.current === "flow") {
      for (const [side, view] of this.flows.entries()) view.show(side === 0 ? before : after, this.functionId);
    }
  }
}
