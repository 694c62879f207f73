import { Lexer } from "./lexer.js";

const NUMERIC_ID = /^%[1-9]\d*$/;
const LARGEST_ID: number = 0xffff_fffe;

/** Numbers ids from 1 in the order of their first mention, around any that are reserved. */
export class IdTable {
  readonly byName: Map<string, number> = new Map();
  bound: number = 1;
  private nextFree: number = 1;
  private readonly reserved: Set<number> = new Set();

  /** Gives each `%N` in the source the number N. */
  reserveNumericIds(source: string): void {
    for (const lexer = new Lexer(source); !lexer.atEnd; ) {
      const { text, offset } = lexer.take();
      if (!NUMERIC_ID.test(text)) continue;
      const id = Number(text.slice(1));
      if (id > LARGEST_ID) lexer.fail(offset, "this id does not fit in a word", "limit");
      this.reserved.add(id);
      this.assign(text, id);
    }
  }

  /** The number of `%name`, or `undefined` for any other token. */
  numberOf(text: string): number | undefined {
    const known = this.byName.get(text);
    if (known !== undefined || text[0] !== "%" || text.length === 1) return known;
    while (this.reserved.has(this.nextFree)) this.nextFree++;
    return this.assign(text, this.nextFree++);
  }

  private assign(name: string, id: number): number {
    this.byName.set(name, id);
    this.bound = Math.max(this.bound, id + 1);
    return id;
  }
}
