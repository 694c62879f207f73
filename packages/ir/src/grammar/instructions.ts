import { importNameOfSet, setBaseOfOp } from "./extended-sets.js";
import type { Op } from "./generated/enums.js";
import { grammar, OWN_GRAMMAR, withGrammar } from "./grammar.js";
import { OpcodeCache } from "./opcode-cache.js";
import { FIRST_EXTENDED_OP, FIRST_OPAQUE_OP, writtenOp } from "./opcode-ranges.js";
import { Form, type OperandSpec, parseOperand } from "./operand-kinds.js";
import { rowOf, rowsOf } from "./rows.js";

/** What the grammar says of one opcode. */
export interface InstructionInfo {
  /** The canonical name as assembly spells it (`OpLoad`, `Floor`), then its aliases. */
  readonly names: readonly string[];
  /** The grammar's class, such as `Arithmetic`; `Extended` for an instruction of an extended set. */
  readonly category: string;
  readonly hasType: boolean;
  readonly hasResult: boolean;
  /** The operands after the result type and id. For an extended instruction, those after its number. */
  readonly operands: readonly OperandSpec[];
  /** How many ids always come first. */
  readonly leadingIds: number;
  /** The operands after those ids. */
  readonly tail: readonly OperandSpec[];
  /** Whether the tail may be left out. */
  readonly tailIsOptional: boolean;
  /** Whether no id can follow a literal, so that writing all ids and then all literals is right. */
  readonly idsComeFirst: boolean;
  /** @internal The form of the tail's operands, if it is any number of one kind. */
  readonly repeated: Form | null;
}

const infos: OpcodeCache<InstructionInfo | undefined> = new OpcodeCache(findInfo);

/** The grammar's entry for an opcode, or `undefined` if it has none. */
export function instructionInfo(op: Op): InstructionInfo | undefined {
  return infos.get(op);
}

/** The built-in grammar's entry for an opcode, whichever grammar is in use. */
export function ownInfo(op: Op): InstructionInfo | undefined {
  return withGrammar(OWN_GRAMMAR, (): InstructionInfo | undefined => instructionInfo(op));
}

function findInfo(op: Op): InstructionInfo | undefined {
  if (op >= FIRST_OPAQUE_OP) {
    // Neither its name nor its class may place it in a family whose meaning is known.
    const info = instructionInfo(writtenOp(op));
    return info && { ...info, names: [`opaque ${info.names[0]}`], category: "Extended" };
  }
  const row = rowOf(grammar.instructions, op);
  if (row === undefined) return undefined;
  const isExtended = op >= FIRST_EXTENDED_OP;
  // Later versions of a non-semantic set may add operands, all of them ids.
  const isOpen = isExtended && importNameOfSet(setBaseOfOp(op)).startsWith("NonSemantic.");
  return parseRow(isOpen && !row.endsWith("*") ? `${row} IdRef*` : row, isExtended);
}

function parseRow(row: string, isExtended: boolean): InstructionInfo {
  const [names = "", category = "", ...spellings] = row.split(" ");
  const operands = spellings.filter((spelling): boolean => !spelling.startsWith("IdResult")).map(parseOperand);
  let leadingIds = 0;
  while (operands[leadingIds]?.kind.form === Form.Id && operands[leadingIds]?.quantifier === "") leadingIds++;
  const tail = operands.slice(leadingIds);
  const literalForms = [Form.Word, Form.String, Form.TypedNumber];
  return {
    names: names.split("/"),
    category,
    hasType: isExtended || spellings.includes("IdResultType"),
    hasResult: isExtended || spellings.includes("IdResult"),
    operands,
    leadingIds,
    tail,
    tailIsOptional: tail.every(({ quantifier }): boolean => quantifier !== ""),
    idsComeFirst: tail.every(({ kind }): boolean => literalForms.includes(kind.form)),
    repeated: tail.length === 1 && tail[0]?.quantifier === "*" ? tail[0].kind.form : null,
  };
}

/** Every opcode in the built-in grammar, extended ones included, in ascending order. */
export function allOpcodes(): Op[] {
  return rowsOf(OWN_GRAMMAR.instructions)
    .map(([op]): Op => op)
    .sort((a, b): number => a - b);
}

/** An opcode's name as assembly spells it. */
export function opName(op: Op): string {
  return instructionInfo(op)?.names[0] ?? `opcode ${op}`;
}
