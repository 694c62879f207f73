import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap, type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, placeholder, type ViewUpdate } from "@codemirror/view";
import { type Diagnostic, describe } from "../engine/input/diagnostic.js";
import { isGlsl } from "../work/work.js";
import { action, find, html } from "./dom.js";
import { ASSEMBLY, codeBasics, GLSL } from "./syntax.js";

function languageOf(text: string): Extension {
  return isGlsl(text) ? GLSL : ASSEMBLY;
}

/** The module as text that can be edited, with what is wrong in it. */
export class Editor {
  private readonly language = new Compartment();
  private readonly view: EditorView;

  constructor(private readonly onEdit: (text: string, replacesAll: boolean) => void) {
    this.view = new EditorView({ parent: find("#input .code"), state: this.stateOf("") });
  }

  get hasFocus(): boolean {
    return this.view.hasFocus;
  }

  show(text: string): void {
    this.view.setState(this.stateOf(text));
    this.mark([]);
  }

  /** Underlines the diagnostics, and lists them below. */
  mark(diagnostics: readonly Diagnostic[]): void {
    const placed = diagnostics.filter(({ line }): boolean => line !== undefined);
    const marks = placed.map(
      (each): Mark => ({ ...this.rangeOf(each), severity: each.severity, message: each.message }),
    );
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    const item = (each: Diagnostic): HTMLElement =>
      html(
        "li",
        { class: each.severity },
        each.line ? action(describe(each), (): void => this.goTo(each)) : each.message,
      );
    find("#findings").replaceChildren(...diagnostics.map(item));
    find("[aria-controls=input]").dataset.count = String(diagnostics.length);
  }

  goTo(diagnostic: Diagnostic): void {
    const anchor = this.rangeOf(diagnostic).from;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  private rangeOf({ line = 1, column }: Diagnostic): { from: number; to: number } {
    const { doc } = this.view.state;
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    return { from: Math.min(from + (column ? column - 1 : text.search(/\S|$/)), to), to };
  }

  private onUpdate({ docChanged, changes, state }: ViewUpdate): void {
    if (!docChanged) return;
    const text = state.doc.toString();
    const language = languageOf(text);
    if (this.language.get(state) !== language) this.view.dispatch({ effects: this.language.reconfigure(language) });
    let keepsSome = false;
    changes.iterGaps((): void => {
      keepsSome = true;
    });
    this.onEdit(text, !keepsSome);
  }

  private stateOf(doc: string): EditorState {
    return EditorState.create({
      doc,
      extensions: [
        lintGutter(),
        codeBasics("Input"),
        this.language.of(languageOf(doc)),
        history(),
        highlightActiveLine(),
        placeholder("Paste GLSL or SPIR-V assembly here, or drop a file on the page."),
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.updateListener.of((update): void => this.onUpdate(update)),
      ],
    });
  }
}
