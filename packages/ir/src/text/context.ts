import { SET_SIZE, setBaseOfImport } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo } from "../grammar/instructions.js";
import { wordsToString } from "../strings.js";
import { floatSyntax, integerSyntax, type NumberSyntax } from "./numbers.js";

/** An imported instruction set. */
export interface ImportedSet {
  readonly name: string;
  /** Its first opcode, if the grammar has the set. */
  readonly base: number | undefined;
}

/** What earlier instructions decide about the spelling of later ones: the types of literals, and imported sets. */
export class TextContext {
  /** By the id of a scalar type, or of a value that has one. */
  readonly numbers: Map<number, NumberSyntax | undefined> = new Map();
  readonly sets: Map<number, ImportedSet> = new Map();

  observe(op: Op, operands: ArrayLike<number>): void {
    const first = operands[0] ?? 0;
    const second = operands[1] ?? 0;
    if (op === Op.TypeInt) this.numbers.set(first, integerSyntax(second, operands[2] !== 0));
    else if (op === Op.TypeFloat) this.numbers.set(first, floatSyntax(second, operands[2]));
    else if (op === Op.ExtInstImport) {
      const name = wordsToString(operands, 1);
      this.sets.set(first, { name, base: setBaseOfImport(name) });
    } else if (instructionInfo(op)?.hasType && this.numbers.has(first)) {
      this.numbers.set(second, this.numbers.get(first));
    }
  }
}

export function isExtInst(op: Op): boolean {
  return op === Op.ExtInst || op === Op.ExtInstWithForwardRefsKHR;
}

export function extendedInfo({ base }: ImportedSet, number: number): InstructionInfo | undefined {
  return base === undefined || number >= SET_SIZE ? undefined : instructionInfo(base + number);
}
