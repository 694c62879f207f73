import { Change, MergeView } from "@codemirror/merge";
import { EditorState, type EditorStateConfig } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Difference } from "../engine/difference.js";
import { assemblyView } from "./assembly.js";

/** Two modules side by side, with their differences marked. */
export class Changes {
  private view: MergeView | undefined;

  constructor(private readonly parent: Element) {}

  show({ before, after, changes }: Difference): void {
    const side = (doc: string, label: string): EditorStateConfig => ({
      doc,
      extensions: [assemblyView(label), EditorState.readOnly.of(true), EditorView.lineWrapping],
    });
    this.view?.destroy();
    this.view = new MergeView({
      parent: this.parent,
      a: side(before, "Before"),
      b: side(after, "After"),
      collapseUnchanged: { margin: 3, minSize: 6 },
      diffConfig: { override: (): Change[] => changes.map((span): Change => new Change(...span)) },
    });
    // Code is of more interest than the names and types that come before it.
    const firstFunction = before.search(/^%\w+ = OpFunction /m);
    if (
      changes.some(([from]): boolean => from < firstFunction) &&
      changes.some(([from]): boolean => from > firstFunction)
    ) {
      this.view.a.dispatch({ effects: EditorView.scrollIntoView(firstFunction, { y: "start", yMargin: 0 }) });
    }
  }
}
