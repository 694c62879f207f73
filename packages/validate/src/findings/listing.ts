import { decodeFlat, SpirvError } from "@spirvana/ir";
import { Excerpts, SourceLines } from "@spirvana/ir/internal";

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

  constructor(bytes: Uint8Array, offsets: ReadonlySet<number>, rawIds: boolean) {
    try {
      const module = decodeFlat(bytes);
      this.excerpts = new Excerpts(module, rawIds);
      const lines = new SourceLines();
      let offset = HEADER_WORDS;
      for (const inst of module.instructions) {
        lines.follow(inst);
        if (offsets.has(offset)) {
          this.listed.set(offset, { instruction: shortened(this.excerpts.instruction(inst)), source: lines.current });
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
}

function shortened(text: string): string {
  return text.length > LONGEST_INSTRUCTION ? `${text.slice(0, LONGEST_INSTRUCTION)} ...` : text;
}
