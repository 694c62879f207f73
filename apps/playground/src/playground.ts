import { type Diagnostic, describe } from "./engine/input/diagnostic.js";
import { Lane } from "./engine/lane.js";
import type { Run } from "./engine/run.js";
import { Keeper } from "./keeper.js";
import { Panels } from "./panels/panels.js";
import { Constants } from "./views/constants.js";
import { action, counted, figure, find, onClick } from "./views/dom.js";
import { Editor } from "./views/editor.js";
import { watchKeys } from "./views/keys.js";
import { Openers } from "./views/openers.js";
import { SettingsForm } from "./views/settings.js";
import { complain, showStatus } from "./views/status.js";
import { showSummary } from "./views/summary.js";
import { Tabs } from "./views/tabs.js";
import { Timeline } from "./views/timeline.js";
import { type Contents, contentsOfExample, contentsOfFile, download } from "./work/files.js";
import type { Saved } from "./work/saved.js";
import { Shelf } from "./work/shelf.js";
import { load } from "./work/storage.js";
import { isBlank, isGlsl, type Settings, type Stage, titleOfWork, UNTITLED, type Work } from "./work/work.js";

const FIRST_EXAMPLE: string = "lighting.spv";
/** How long typing must pause, in milliseconds, before the text is optimized. */
const TYPING_PAUSE: number = 350;

/** Holds the module and its latest run, and keeps the views in step with them. */
export class Playground {
  private readonly stored: Saved | undefined = load();
  private readonly shelf = new Shelf(this.stored?.works ?? []);
  private readonly keeper = new Keeper(
    (): Saved => this.snapshot(),
    (saved): void => this.openLinked(saved),
  );
  private readonly optimizer = new Lane(find("aside"), complain);
  private readonly editor = new Editor((text, replacesAll): void => this.edit(text, replacesAll));
  private readonly settings = new SettingsForm((): void => this.optimize());
  private readonly constants = new Constants((constants): void => this.changeWork({ constants }));
  private readonly stage: HTMLSelectElement = find("#stage");
  private readonly panels = new Panels((changes): void => this.changeSettings(changes));
  private readonly tabs = new Tabs((): void => this.refresh());
  private readonly timeline = new Timeline((): void => this.showStep());
  private readonly openers = new Openers({
    openFile: (file): void => void this.read({ ...UNTITLED, name: file.name }, contentsOfFile(file)),
    openExample: (name): void => this.openExample(name),
    reopen: (work): void => this.reopen(work, 0),
  });

  private run: Run | undefined;
  /** The module that is on its way to the editor. Until it arrives, the one there is not optimized. */
  private awaited: Work | undefined;
  private typingTimer: number | undefined;

  start(): void {
    watchKeys();
    onClick("#download", (): void => this.run && download(this.shelf.current.name, this.run.output));
    onClick("#menu", (): void => {
      find("#menu").ariaExpanded = String(find("#menu").ariaExpanded !== "true");
    });
    this.stage.addEventListener("change", (): void => {
      this.changeWork({ stage: (this.stage.value as Stage) || undefined });
    });
    if (this.stored) this.settings.value = this.stored.settings;
    this.tabs.open(this.stored?.tab ?? "changes");
    this.timeline.reset(this.stored?.step ?? 0);
    this.editor.show(this.shelf.current.text);
    if (!this.keeper.followLink()) this.resume();
  }

  private resume(): void {
    if (isBlank(this.shelf.current)) this.openExample(FIRST_EXAMPLE);
    else this.reopen(this.shelf.current, this.timeline.position);
  }

  private snapshot(): Saved {
    const { shelf, settings, tabs, timeline } = this;
    return {
      works: [...shelf.earlier, shelf.current],
      settings: settings.value,
      tab: tabs.current,
      step: timeline.position,
    };
  }

  private openLinked(saved: Saved | undefined): void {
    if (!saved) {
      this.refuse("This link is damaged or cut short, or was made by a later version");
      return;
    }
    this.settings.value = saved.settings;
    this.tabs.open(saved.tab);
    this.reopen(saved.works.at(-1) as Work, saved.step);
  }

  private openExample(name: string): void {
    void this.read({ ...UNTITLED, name, origin: "example" }, contentsOfExample(name));
  }

  private reopen(work: Work, step: number): void {
    if (work.binary && !work.text) void this.read(work, Promise.resolve(work.binary), step);
    else this.open(work, step);
  }

  private async read(work: Work, arriving: Promise<Contents>, step: number = 0): Promise<void> {
    this.dropRun();
    this.awaited = work;
    showStatus("plain", `Reading ${work.name}…`);
    const contents = await arriving;
    if (this.awaited !== work) return;
    const refuse = (reason: string): void => this.refuse(`${work.name}: ${reason}`);
    if (typeof contents === "string") refuse(contents);
    else this.optimizer.ask("readSource", [contents], (source) => this.open({ ...work, ...source }, step), refuse);
  }

  /** The module that was open stays, but its result is not on offer until it is asked for again. */
  private refuse(message: string): void {
    this.dropRun();
    this.openers.show(this.shelf);
    const { current } = this.shelf;
    const way = isBlank(current) ? "Open an example" : `Back to ${current.name}`;
    showStatus(
      "bad",
      `${message}. `,
      action(way, (): void => this.resume()),
    );
  }

  private open(work: Work, step: number): void {
    this.awaited = undefined;
    this.shelf.replace(work);
    this.editor.show(work.text);
    this.beginModule(step);
    this.optimize();
  }

  private beginModule(step: number): void {
    this.timeline.reset(step);
    this.panels.reset();
    this.constants.show([], {});
  }

  private edit(text: string, replacesAll: boolean): void {
    this.shelf.edit(text, replacesAll);
    if (replacesAll) this.beginModule(0);
    this.dropRun();
    showStatus("plain", "Optimizing…");
    this.typingTimer = setTimeout((): void => this.optimize(), TYPING_PAUSE);
  }

  private changeWork(changes: Partial<Work>): void {
    this.shelf.change(changes);
    this.optimize();
  }

  private changeSettings(changes: Partial<Settings>): void {
    this.settings.value = { ...this.settings.value, ...changes };
    this.optimize();
  }

  /** Stops all that is under way. What is on show is then out of date. */
  private dropRun(): void {
    clearTimeout(this.typingTimer);
    this.awaited = undefined;
    this.optimizer.abandon();
    this.setRun(undefined);
  }

  private setRun(run: Run | undefined): void {
    this.run = run;
    document.body.classList.toggle("stale", !run);
    find<HTMLButtonElement>("#download").disabled = !run;
  }

  private optimize(): void {
    if (this.awaited) return;
    const work = this.shelf.current;
    this.dropRun();
    this.keeper.leaveLink();
    const warnings = this.keeper.store() ? [] : ["the browser has no room to keep this module across a reload"];
    this.openers.show(this.shelf);
    find("#staging").hidden = !!work.binary || !isGlsl(work.text);
    this.stage.value = work.stage ?? "";
    if (isBlank(work)) {
      this.editor.mark([]);
      showStatus("warning", "Nothing to optimize: paste a shader under Input, or drop a file on the page");
      return;
    }
    showStatus("plain", "Optimizing…");
    this.optimizer.ask("optimizeWork", [work, this.settings.value], (outcome): void => {
      this.editor.mark(outcome.diagnostics);
      if (outcome.constants) this.constants.show(outcome.constants, work.constants);
      if ("run" in outcome) this.succeed(outcome.run, outcome.diagnostics, warnings);
      else this.fail(outcome.failure, outcome.diagnostics);
    });
  }

  private succeed(run: Run, diagnostics: readonly Diagnostic[], ownWarnings: readonly string[]): void {
    this.setRun(run);
    showSummary(titleOfWork(this.shelf.current), run, (changes): void => this.changeSettings(changes));
    const [first] = diagnostics;
    const findings = `${counted(diagnostics.length, "finding")} in the input`;
    const remarks = [
      ...(first ? [action(findings, (): void => this.reveal(first))] : []),
      ...run.report.warnings,
      ...ownWarnings,
    ];
    showStatus(
      remarks.length > 0 ? "warning" : "good",
      `Optimized and verified in ${figure(Math.ceil(run.milliseconds))} ms`,
      ...remarks.flatMap((remark): (string | Node)[] => ["; ", remark]),
    );
    this.timeline.show(run);
    this.refresh();
  }

  private fail(failure: Diagnostic, diagnostics: readonly Diagnostic[]): void {
    const isInText = diagnostics.some(({ message }): boolean => message === failure.message);
    const reveal = (): void => this.reveal(failure);
    showStatus("bad", isInText ? action(describe(failure), reveal) : failure.message);
    // Someone who is typing, or going through a list with the keys, keeps their place.
    if (isInText && !this.editor.hasFocus && !document.activeElement?.matches("select, input")) reveal();
  }

  private reveal(diagnostic: Diagnostic): void {
    this.tabs.open("input");
    this.editor.goTo(diagnostic);
  }

  private showStep(): void {
    this.tabs.open(this.panels.followsSteps(this.tabs.current) ? this.tabs.current : "changes");
  }

  private refresh(): void {
    this.panels.show(this.tabs.current, this.run && this.timeline.scene);
  }
}
