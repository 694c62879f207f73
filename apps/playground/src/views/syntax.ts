import { StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { shader } from "@codemirror/legacy-modes/mode/clike";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** A string may run over several lines. */
interface LexerState {
  inString: boolean;
}

const TOKENS: readonly (readonly [RegExp, string])[] = [
  [/^;.*/, "comment"],
  [/^%[^\s;"=]+/, "variableName"],
  [/^Op[A-Z]\w*/, "keyword"],
  [/^[-+!]?\d[^\s;]*/, "number"],
  [/^\w+/, "atom"],
];

function token(stream: StringStream, state: LexerState): string | null {
  if (state.inString || stream.eat('"')) {
    stream.match(/^(?:[^"\\]|\\.?)*/);
    state.inString = !stream.eat('"');
    return "string";
  }
  const found = TOKENS.find(([pattern]): boolean => !!stream.match(pattern));
  if (!found) stream.next();
  return found?.[1] ?? null;
}

export const ASSEMBLY: Extension = StreamLanguage.define<LexerState>({
  startState: (): LexerState => ({ inString: false }),
  token,
});

export const GLSL: Extension = StreamLanguage.define(shader);

/** What every view of code has. Colours are in the style sheet. */
export function codeBasics(label: string): Extension {
  return [
    syntaxHighlighting(classHighlighter),
    EditorView.contentAttributes.of({ "aria-label": label }),
    lineNumbers(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    search({ top: true }),
    keymap.of(searchKeymap),
  ];
}
