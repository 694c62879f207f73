import { ENUM_ROWS, EXTENSION_ROWS, INSTRUCTION_ROWS, SET_ROWS } from "./generated/tables.js";

/**
 * Which instructions, operands and extensions there are. `readGrammar` makes one, and its fields are no promise.
 * It is plain data, so it can be sent to a worker or be part of a cache's key.
 */
export interface Grammar {
  /** The newest version of SPIR-V, as a header's word. */
  readonly version: number;
  /** The tables, as the generated ones have them. */
  readonly instructions: string;
  readonly enumerants: Readonly<Record<string, string>>;
  readonly extensions: string;
  readonly sets: readonly (readonly [name: string, base: number])[];
}

/** The grammar that is built in, which is all that the verifier and the passes know the meaning of. */
export const OWN_GRAMMAR: Grammar = {
  version: 0x10600,
  instructions: INSTRUCTION_ROWS,
  enumerants: ENUM_ROWS,
  extensions: EXTENSION_ROWS,
  sets: SET_ROWS,
};

/** The grammar that every look-up goes to just now. */
export let grammar: Grammar = OWN_GRAMMAR;

/**
 * Calls `work`, which must not be asynchronous, with a grammar in place of the present one. Whatever it decodes,
 * assembles or disassembles follows that grammar, and nothing afterwards does.
 */
export function withGrammar<T>(given: Grammar | undefined, work: () => T): T {
  const outer = grammar;
  grammar = given ?? outer;
  try {
    return work();
  } finally {
    grammar = outer;
  }
}

/** A value worked out from the grammar. Each grammar has its own, which lives no longer than it does. */
export class PerGrammar<T extends object> {
  private readonly values = new WeakMap<Grammar, T>();
  private readonly make: () => T;

  constructor(make: () => T) {
    this.make = make;
  }

  get(): T {
    let value = this.values.get(grammar);
    if (value === undefined) {
      value = this.make();
      this.values.set(grammar, value);
    }
    return value;
  }
}
