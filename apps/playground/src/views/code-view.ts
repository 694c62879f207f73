import { defaultKeymap } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, type Range, type Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { codeBasics } from "./syntax.js";

/** For each class, the lines that have it, counted from 1. */
export type LineClasses = Readonly<Record<string, readonly number[]>>;

function decorated(doc: Text, classes: LineClasses): Extension {
  const ranges = Object.entries(classes).flatMap(([name, lines]): Range<Decoration>[] => {
    const decoration = Decoration.line({ class: name });
    const present = [...new Set(lines)].filter((line): boolean => line >= 1 && line <= doc.lines);
    return present.map((line): Range<Decoration> => decoration.range(doc.line(line).from));
  });
  return EditorView.decorations.of(Decoration.set(ranges, true));
}

/** Code to be read, some of whose lines are marked. */
export class CodeView {
  private readonly marks = new Compartment();
  private readonly highlights = new Compartment();
  private readonly view: EditorView;

  /** `onPoint` is told of the line that the mouse or the cursor moves to. */
  constructor(parent: Element, label: string, language: Extension, onPoint?: (line: number) => void) {
    const point = (offset: number): void => onPoint?.(this.view.state.doc.lineAt(offset).number);
    const extensions = [
      codeBasics(label),
      language,
      EditorState.readOnly.of(true),
      // A phone would otherwise offer its keyboard.
      EditorView.contentAttributes.of({ inputmode: "none" }),
      keymap.of(defaultKeymap),
      this.marks.of([]),
      this.highlights.of([]),
      EditorView.domEventHandlers({ mousemove: (event, view): void => point(view.posAtCoords(event, false)) }),
      EditorView.updateListener.of(({ selectionSet, state }: ViewUpdate): void => {
        if (selectionSet) point(state.selection.main.head);
      }),
    ];
    this.view = new EditorView({ parent, extensions });
  }

  /** Stays scrolled to where it was. */
  show(text: string, classes: LineClasses): void {
    const { state, scrollDOM } = this.view;
    const { scrollTop } = scrollDOM;
    const doc = state.toText(text);
    this.view.dispatch({
      changes: doc.eq(state.doc) ? [] : { from: 0, to: state.doc.length, insert: doc },
      effects: [this.marks.reconfigure(decorated(doc, classes)), this.highlights.reconfigure([])],
    });
    scrollDOM.scrollTop = scrollTop;
  }

  highlight(lines: readonly number[]): void {
    this.view.dispatch({ effects: this.highlights.reconfigure(decorated(this.view.state.doc, { linked: lines })) });
  }

  /** Scrolls to the first of these lines, unless one of them is in view. */
  reveal(lines: readonly number[]): void {
    const { state, scrollDOM } = this.view;
    const starts = lines
      .filter((line) => line >= 1 && line <= state.doc.lines)
      .map((line) => state.doc.line(line).from);
    const isInView = (start: number): boolean => {
      const { top, bottom } = this.view.lineBlockAt(start);
      return top >= scrollDOM.scrollTop && bottom <= scrollDOM.scrollTop + scrollDOM.clientHeight;
    };
    if (starts[0] === undefined || starts.some(isInView)) return;
    this.view.dispatch({ effects: EditorView.scrollIntoView(starts[0], { y: "center" }) });
  }
}
