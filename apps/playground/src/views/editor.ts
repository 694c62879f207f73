import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, placeholder, type ViewUpdate } from "@codemirror/view";
import type { Source } from "../engine/source.js";
import type { Problem } from "../engine/worker.js";
import { assemblyView } from "./assembly.js";

/** The module as text that can be edited. */
export class Editor {
  private readonly view: EditorView;
  private unedited: Source | undefined;
  private faultAt: number = 0;

  constructor(
    parent: Element,
    private readonly onEdit: () => void,
  ) {
    this.view = new EditorView({ parent, state: this.stateOf("") });
  }

  get isEdited(): boolean {
    return !this.unedited;
  }

  get source(): Source {
    return this.unedited ?? { text: this.view.state.doc.toString() };
  }

  set source(source: Source) {
    this.unedited = source;
    this.view.setState(this.stateOf(source.text));
  }

  /** Underlines the place of a problem, and says whether it has one. No problem clears the mark. */
  mark(problem?: Problem): boolean {
    const { state } = this.view;
    const diagnostics: Diagnostic[] = [];
    if (problem?.place && "line" in problem.place) {
      const line = state.doc.line(Math.min(problem.place.line, state.doc.lines));
      this.faultAt = Math.min(line.from + problem.place.column - 1, line.to);
      diagnostics.push({ from: this.faultAt, to: line.to, severity: "error", message: problem.message });
    }
    this.view.dispatch(setDiagnostics(state, diagnostics));
    return diagnostics.length > 0;
  }

  goToMark(): void {
    const anchor = Math.min(this.faultAt, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  private stateOf(doc: string): EditorState {
    const onUpdate = ({ docChanged }: ViewUpdate): void => {
      if (!docChanged) return;
      this.unedited = undefined;
      this.onEdit();
    };
    return EditorState.create({
      doc,
      extensions: [
        lintGutter(),
        assemblyView("Source"),
        history(),
        highlightActiveLine(),
        placeholder("Paste SPIR-V assembly here, or drop a .spv file on the page."),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.updateListener.of(onUpdate),
      ],
    });
  }
}
