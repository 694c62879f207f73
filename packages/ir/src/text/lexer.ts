import { type ErrorKind, type Place, SpirvError } from "../errors.js";

/** A word, a quoted string with its quotes, or one of `=(),`. The token at the end of the input is empty. */
export interface Token {
  readonly text: string;
  readonly offset: number;
}

// `\s` takes in the byte-order mark.
const BLANK = /\s+|;[^\r\n]*/y;
const WORD = /[=(),]|[^\s;"=(),]+/y;
const OPCODE = /^Op[A-Z]/;
/** A string of several lines whose last begins as an instruction does. */
const ENDS_IN_INSTRUCTION = /\n[ \t]*(%\S+[ \t]*=[ \t]*)?Op[A-Z][^\n]*$/;
const UNCLOSED: string = "this string has no closing quote";
const LONGEST_QUOTE: number = 40;

/** Cuts assembly into tokens, two ahead. Line breaks mean nothing: an instruction ends where the next begins. */
export class Lexer {
  next: Token;
  private afterNext: Token;
  private previous: Token = { text: "", offset: 0 };
  private at: number = 0;
  private savedWithCrlf: boolean = false;
  /** Where the first string begins that seems to have run on to the next one's opening quote. */
  private runaway: number = Number.POSITIVE_INFINITY;

  constructor(private readonly source: string) {
    this.next = this.scan();
    this.afterNext = this.scan();
  }

  get atEnd(): boolean {
    return this.next.text === "";
  }

  /** Whether the next tokens are `%name =`. */
  get atResult(): boolean {
    return this.afterNext.text === "=" && this.next.text[0] === "%";
  }

  get atOpcode(): boolean {
    return OPCODE.test(this.next.text);
  }

  /** Whether the current instruction has another operand. */
  get atOperand(): boolean {
    return !(this.atEnd || this.atResult || this.atOpcode);
  }

  take(): Token {
    this.previous = this.next;
    this.next = this.afterNext;
    this.afterNext = this.scan();
    return this.previous;
  }

  /** Takes an operand and converts it. `convert` gives `undefined` for a token that is not `what`. */
  operand<T>(what: string, convert: (text: string) => T | undefined): T {
    if (!this.atOperand) {
      const end = this.previous.offset + this.previous.text.length;
      this.fail(end, `expected ${what}, found the end of the instruction`);
    }
    const value = convert(this.next.text) ?? this.expected(what);
    this.take();
    return value;
  }

  /** The content of a quoted token. A backslash makes the next character literal. */
  unquote(text: string): string | undefined {
    if (text[0] !== '"') return undefined;
    // A file saved with CRLF has it inside its strings too, where the author wrote a plain line break.
    const content = this.savedWithCrlf ? text.replaceAll("\r\n", "\n") : text;
    return content.slice(1, -1).replace(/\\(.)/gs, "$1");
  }

  expected(what: string): never {
    this.fail(
      this.next.offset,
      `expected ${what}, found ${this.atEnd ? "the end of the text" : quote(this.next.text)}`,
    );
  }

  fail(offset: number, reason: string, kind: ErrorKind = "malformed"): never {
    // Past a missing quote, strings and code have changed places, and any fault is only a symptom.
    if (offset > this.runaway) throw new SpirvError("malformed", UNCLOSED, placeAt(this.source, this.runaway));
    throw new SpirvError(kind, reason, placeAt(this.source, offset));
  }

  private scan(): Token {
    const { source } = this;
    for (BLANK.lastIndex = this.at; BLANK.test(source); this.at = BLANK.lastIndex) {
      if (source[this.at] === "\r") this.savedWithCrlf = true;
    }
    const offset = this.at;
    WORD.lastIndex = offset;
    if (source[offset] === '"') this.at = this.endOfString(offset);
    else if (WORD.test(source)) this.at = WORD.lastIndex;
    return { text: source.slice(offset, this.at), offset };
  }

  private endOfString(start: number): number {
    for (let at = start + 1; at < this.source.length; at++) {
      if (this.source[at] === '"') {
        if (start < this.runaway && this.seemsToRunOn(start, at)) this.runaway = start;
        return at + 1;
      }
      if (this.source[at] === "\\") at++;
    }
    this.fail(start, UNCLOSED);
  }

  private seemsToRunOn(start: number, end: number): boolean {
    const content = this.source.slice(start, end);
    return content.includes("\n") && (/[^\s;]/.test(this.source[end + 1] ?? "") || ENDS_IN_INSTRUCTION.test(content));
  }
}

/** A token as a message shows it: short, and on one line. */
export function quote(text: string): string {
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  return `'${shown.replace(/\p{Cc}/gu, " ")}'`;
}

export function placeAt(source: string, offset: number): Place {
  const lineBreak = /\r\n?|\n/g;
  let line = 1;
  let start = source[0] === "\ufeff" ? 1 : 0;
  let found = lineBreak.exec(source);
  for (; found && found.index < offset; found = lineBreak.exec(source)) {
    line++;
    start = lineBreak.lastIndex;
  }
  return { line, column: offset - start + 1, text: source.slice(start, found?.index) };
}
