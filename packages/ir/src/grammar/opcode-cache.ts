import type { Op } from "./generated/enums.js";
import { type Grammar, grammar, PerGrammar } from "./grammar.js";
import { FIRST_EXTENDED_OP } from "./opcode-ranges.js";

const CORE_SLOTS: number = 0x2000;
const EXTENDED_SLOTS: number = 0x1000;

/** Remembers something for each opcode, apart for each grammar. */
export class OpcodeCache<T> {
  private readonly make: (op: Op) => T;
  private readonly tables = new PerGrammar((): (T | undefined)[] => new Array(CORE_SLOTS + EXTENDED_SLOTS));
  private owner: Grammar | null = null;
  private table: (T | undefined)[] = [];
  /** For the rare opcodes that have no slot. */
  private readonly others = new PerGrammar((): Map<Op, T> => new Map());

  constructor(make: (op: Op) => T) {
    this.make = make;
  }

  get(op: Op): T {
    const slot = op < CORE_SLOTS ? op : extendedSlot(op);
    const known = slot >= 0 && this.owner === grammar ? this.table[slot] : undefined;
    return known !== undefined ? known : this.find(op, slot);
  }

  private find(op: Op, slot: number): T {
    if (slot < 0) {
      const others = this.others.get();
      if (!others.has(op)) others.set(op, this.make(op));
      return others.get(op) as T;
    }
    const table = this.tables.get();
    this.owner = grammar;
    this.table = table;
    table[slot] ??= this.make(op);
    return table[slot];
  }
}

function extendedSlot(op: Op): number {
  const index = op - FIRST_EXTENDED_OP;
  return index >= 0 && index < EXTENDED_SLOTS ? CORE_SLOTS + index : -1;
}
