import { decodeFlat, type FlatInstruction, Op, SpirvError } from "@spirvana/ir";
import { Excerpts, setBaseOfImport, wordsToString } from "@spirvana/ir/internal";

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
  private readonly excerpts: Excerpts | undefined;
  private readonly listed = new Map<number, Listed>();
  /** The operands of the strings, constants and `DebugSource`s that lines refer to, by id. */
  private readonly definitions = new Map<number | undefined, Uint32Array>();
  private readonly debugSets = new Set<number | undefined>();
  /** The `OpLine` or `DebugLine` in force. */
  private line: FlatInstruction | undefined;

  constructor(bytes: Uint8Array, offsets: ReadonlySet<number>, rawIds: boolean) {
    try {
      const module = decodeFlat(bytes);
      this.excerpts = new Excerpts(module, rawIds);
      let offset = HEADER_WORDS;
      for (const inst of module.instructions) {
        this.follow(inst);
        if (offsets.has(offset)) {
          this.listed.set(offset, { instruction: shortened(this.excerpts.instruction(inst)), source: this.source() });
        }
        offset += 1 + inst.operands.length;
      }
    } catch (error) {
      // A binary that is cut short has no listing, and its finding says why.
      if (!(error instanceof SpirvError)) throw error;
    }
  }

  at(wordOffset: number): Listed | undefined {
    return this.listed.get(wordOffset);
  }

  withNames(message: string): string {
    return message.replace(/%(\d+)\b/g, (raw, id: string): string => this.excerpts?.id(Number(id)) ?? raw);
  }

  private follow(inst: FlatInstruction): void {
    const { opcode, operands } = inst;
    const isDebug = opcode === Op.ExtInst && this.debugSets.has(operands[2]);
    switch (isDebug ? Op.DebugInfoNone + (operands[3] ?? 0) : opcode) {
      case Op.ExtInstImport:
        if (setBaseOfImport(wordsToString(operands, 1)) === Op.DebugInfoNone) this.debugSets.add(operands[0]);
        break;
      case Op.String:
        this.definitions.set(operands[0], operands);
        break;
      case Op.Constant:
      case Op.DebugSource:
        this.definitions.set(operands[1], operands);
        break;
      case Op.Line:
      case Op.DebugLine:
        this.line = inst;
        break;
      case Op.NoLine:
      case Op.DebugNoLine:
      case Op.Label:
      case Op.FunctionEnd:
        this.line = undefined;
    }
  }

  private source(): SourceLine | undefined {
    if (this.line === undefined) return undefined;
    const { opcode, operands } = this.line;
    const operand = (id: number | undefined, index: number): number | undefined => this.definitions.get(id)?.[index];
    const [file, line = 0] = opcode === Op.Line ? operands : [operand(operands[4], 4), operand(operands[5], 2)];
    return { file: wordsToString(this.definitions.get(file) ?? [], 1), line };
  }
}

function shortened(text: string): string {
  return text.length > LONGEST_INSTRUCTION ? `${text.slice(0, LONGEST_INSTRUCTION)} ...` : text;
}
