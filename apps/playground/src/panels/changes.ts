import {
  Change,
  type DiffConfig,
  goToNextChunk,
  goToPreviousChunk,
  MergeView,
  unifiedMergeView,
} from "@codemirror/merge";
import { EditorState, type Extension, type StateCommand } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Difference } from "../engine/difference.js";
import type { Lane } from "../engine/lane.js";
import { find, onClick } from "../views/dom.js";
import { comparisonOf, headingsOf, type Scene } from "../views/scene.js";
import { ASSEMBLY, codeBasics } from "../views/syntax.js";
import { type Panel, setHeadings } from "./panel.js";

const COLLAPSING = { margin: 3, minSize: 6 } as const;

function extensionsFor(label: string): Extension[] {
  const noKeyboard = EditorView.contentAttributes.of({ inputmode: "none" });
  return [codeBasics(label), ASSEMBLY, EditorState.readOnly.of(true), noKeyboard, EditorView.lineWrapping];
}

/** A step's differences: side by side, or in one column where two would be cramped. */
export class ChangesPanel implements Panel {
  readonly followsSteps: boolean = true;
  private readonly element: HTMLElement = find("#changes");
  private readonly narrow: MediaQueryList = matchMedia("(width < 1000px)");
  private view: MergeView | EditorView | undefined;
  private shown: Difference | undefined;

  constructor(private readonly lane: Lane) {
    this.narrow.addEventListener("change", (): void => this.shown && this.render(this.shown));
    onClick("#changes [name=previous]", (): void => this.go(goToPreviousChunk));
    onClick("#changes [name=next]", (): void => this.go(goToNextChunk));
  }

  show(scene: Scene): void {
    this.lane.ask("difference", [comparisonOf(scene)], (found): void => {
      setHeadings(this.element, headingsOf(scene.step));
      const subject = scene.functionId ? scene.run.functions.get(scene.functionId) : "the module";
      const remark = found.after === "" ? "is not in the module at this step" : "is the same after this step";
      find(".note", this.element).textContent = found.changes.length > 0 ? "" : `${subject} ${remark}.`;
      if (found.before !== this.shown?.before || found.after !== this.shown.after) this.render(found);
    });
  }

  private get afterView(): EditorView | undefined {
    return this.view instanceof MergeView ? this.view.b : this.view;
  }

  private go(command: StateCommand): void {
    const view = this.afterView;
    if (view && command(view)) {
      view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
    }
  }

  private render(difference: Difference): void {
    const { before, after, changes } = difference;
    const parent = find(".code", this.element);
    const diffConfig: DiffConfig = { override: (): Change[] => changes.map((span): Change => new Change(...span)) };
    // Code is of more interest than the names and types that come before it.
    const firstFunction = before.search(/^%\w+ = OpFunction /m);
    const anchor = (changes.find(([from]): boolean => from >= firstFunction) ?? changes[0])?.[2] ?? 0;
    const common = { diffConfig, collapseUnchanged: changes.length > 0 ? COLLAPSING : undefined };
    this.element.classList.toggle("unified", this.narrow.matches);
    this.shown = difference;
    this.view?.destroy();
    if (this.narrow.matches) {
      const unified = unifiedMergeView({ ...common, original: before, mergeControls: false });
      this.view = new EditorView({ parent, doc: after, extensions: [extensionsFor("Changes"), unified] });
    } else {
      const a = { doc: before, extensions: extensionsFor("Before") };
      this.view = new MergeView({ ...common, parent, a, b: { doc: after, extensions: extensionsFor("After") } });
    }
    const lineAbove = Math.max(0, anchor - 1);
    this.afterView?.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(lineAbove, { y: "start", yMargin: 60 }),
    });
  }
}
