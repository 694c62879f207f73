import type { Block } from "./block.js";
import type { Instruction, Use } from "./instruction.js";
import { NONE } from "./lists.js";

/** With their uses and blocks, this many instructions take some 80 MB. */
const MOST_INSTRUCTIONS: number = 1 << 18;

/** For a class to write the fields that others may only read. */
export type Writable<T> = { -readonly [Field in keyof T]: T[Field] };

/** Objects of one class, of which the first `taken` are in use. */
class Stock<T extends { clear(): void }> {
  private readonly items: T[] = NONE.slice();
  private taken: number = 0;
  private readonly capacity: number;
  private takenBefore: number = 0;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  /** An object of an earlier module, still with its contents, if one is left. */
  reuse(): T | null {
    return this.taken < this.items.length ? (this.items[this.taken++] as T) : null;
  }

  /** Counts a new object as taken. Those that there is no room for are left to the collector. */
  add(item: T): T {
    if (this.taken < this.capacity) this.taken = this.items.push(item);
    return item;
  }

  /** An object is cleared when it is taken again. Those that were not would keep an earlier module alive. */
  release(): void {
    for (let i = this.taken; i < this.takenBefore; i++) (this.items[i] as T).clear();
    this.takenBefore = this.taken;
    this.taken = 0;
  }
}

class Stocks {
  readonly instructions: Stock<Instruction>;
  readonly uses: Stock<Use>;
  readonly blocks: Stock<Block>;
  isInUse: boolean = false;

  constructor(instructions: number) {
    this.instructions = new Stock(instructions);
    this.uses = new Stock(2 * instructions);
    this.blocks = new Stock(instructions);
  }
}

/** Where the IR's objects come from just now. Outside an arena it has no room, so every one is new. */
export let stocks: Stocks = new Stocks(0);

/**
 * Lets one module after another live in the same objects. A large module outlives several collections, each of which
 * copies it, so reuse saves a batch about a sixth of its time. An arena holds as much memory as its largest module took.
 *
 * It is for the command alone, because misuse would corrupt a module without an error.
 */
export class Arena {
  private readonly own: Stocks = new Stocks(MOST_INSTRUCTIONS);

  /**
   * Calls `work`, which must not be asynchronous nor edit a module from outside. No instruction, use or block that it
   * makes may be used afterwards.
   */
  run<T>(work: () => T): T {
    const { own } = this;
    if (own.isInUse) throw new Error("an arena runs one piece of work at a time");
    const outer = stocks;
    stocks = own;
    own.isInUse = true;
    try {
      return work();
    } finally {
      stocks = outer;
      own.isInUse = false;
      own.instructions.release();
      own.uses.release();
      own.blocks.release();
    }
  }
}
