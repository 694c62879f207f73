import { setBaseOfOp } from "../grammar/extended-sets.js";
import { grammar, PerGrammar } from "../grammar/grammar.js";
import { FIRST_EXTENDED_OP } from "../grammar/opcode-ranges.js";
import type { Enumerant, OperandKind } from "../grammar/operand-kinds.js";
import { rowsOf } from "../grammar/rows.js";

const instructionNumbers: PerGrammar<Map<number, Map<string, number>>> = new PerGrammar(() => new Map());
const enumerantsByKind = new WeakMap<OperandKind, Map<string, Enumerant>>();

/** The number of a core instruction, or of one in the extended set that begins at `base`. */
export function instructionNamed(name: string, base: number = 0): number | undefined {
  const numbersBySet = instructionNumbers.get();
  let numbers = numbersBySet.get(base);
  if (!numbers) {
    numbers = new Map();
    for (const [op, row] of rowsOf(grammar.instructions)) {
      if ((op < FIRST_EXTENDED_OP ? 0 : setBaseOfOp(op)) !== base) continue;
      for (const alias of row.slice(0, row.indexOf(" ")).split("/")) numbers.set(alias, op - base);
    }
    numbersBySet.set(base, numbers);
  }
  return numbers.get(name);
}

export function enumerantNamed(kind: OperandKind, name: string): Enumerant | undefined {
  let enumerants = enumerantsByKind.get(kind);
  if (!enumerants) {
    enumerants = new Map();
    for (const enumerant of kind.enumerants.values()) {
      for (const alias of enumerant.names) enumerants.set(alias, enumerant);
    }
    enumerantsByKind.set(kind, enumerants);
  }
  return enumerants.get(name);
}

/** The enumerant of each bit of a mask from the lowest up, or of zero itself; `undefined` if one has none. */
export function enumerantsOfMask(kind: OperandKind, mask: number): Enumerant[] | undefined {
  const enumerants: Enumerant[] = [];
  let rest = mask;
  do {
    const enumerant = kind.enumerants.get((rest & -rest) >>> 0);
    if (!enumerant) return undefined;
    enumerants.push(enumerant);
    rest &= rest - 1;
  } while (rest !== 0);
  return enumerants;
}
