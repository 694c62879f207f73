import {
  decodeFlat,
  type FlatInstruction,
  instructionInfo,
  Op,
  printInstructions,
  SpirvError,
  setBaseOfImport,
  wordsToString,
} from "@spirvana/ir";

/** A place in the source that a module was compiled from. */
export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

interface Listed {
  readonly instruction: string;
  readonly source: SourceLine | undefined;
}

const HEADER_WORDS: number = 5;
const LONGEST_INSTRUCTION: number = 400;

/** Some of a binary's instructions as assembly. It reads the flat stream, so it serves modules that do not decode. */
export class Listing {
  private readonly names = new Map<string, string>();
  private readonly listed = new Map<number, Listed>();
  /** The operands that define each id. */
  private readonly definitions = new Map<number | undefined, Uint32Array>();
  private source: SourceLine | undefined;

  constructor(bytes: Uint8Array, offsets: ReadonlySet<number>, rawIds: boolean) {
    let offset = HEADER_WORDS;
    try {
      printInstructions(decodeFlat(bytes), rawIds, (inst, result, body): void => {
        const id = inst.operands[instructionInfo(inst.opcode)?.hasType ? 1 : 0];
        if (result !== "") {
          this.names.set(`%${id}`, result.slice(0, -" = ".length));
          this.definitions.set(id, inst.operands);
        }
        this.followLines(inst);
        if (offsets.has(offset))
          this.listed.set(offset, { instruction: shortened(result + body), source: this.source });
        offset += 1 + inst.operands.length;
      });
    } catch (error) {
      // A binary that is cut short has no listing, and its finding says why.
      if (!(error instanceof SpirvError)) throw error;
    }
  }

  at(wordOffset: number): Listed | undefined {
    return this.listed.get(wordOffset);
  }

  withNames(message: string): string {
    return message.replace(/%\d+\b/g, (id): string => this.names.get(id) ?? id);
  }

  private followLines({ opcode, operands }: FlatInstruction): void {
    const operand = (id: number | undefined, index: number): number | undefined => this.definitions.get(id)?.[index];
    const text = (id: number | undefined): string => wordsToString(this.definitions.get(id) ?? [], 1);
    const isDebug = opcode === Op.ExtInst && setBaseOfImport(text(operands[2])) === Op.DebugInfoNone;
    const op = isDebug ? Op.DebugInfoNone + (operands[3] ?? 0) : opcode;
    if (op === Op.Line) this.source = { file: text(operands[0]), line: operands[1] ?? 0 };
    else if (op === Op.DebugLine)
      this.source = { file: text(operand(operands[4], 4)), line: operand(operands[5], 2) ?? 0 };
    else if (op === Op.NoLine || op === Op.DebugNoLine || op === Op.Label || op === Op.FunctionEnd) {
      this.source = undefined;
    }
  }
}

function shortened(text: string): string {
  return text.length > LONGEST_INSTRUCTION ? `${text.slice(0, LONGEST_INSTRUCTION)} ...` : text;
}
