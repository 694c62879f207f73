/** Seeded damage to valid modules, and the check that each damaged one gives a result or a typed error. */
import {
  assemble,
  decode,
  decodeFlat,
  disassemble,
  encodeFlat,
  type FlatInstruction,
  type FlatModule,
  SpirvError,
  verify,
} from "@spirvana/ir";
import { instructionInfo } from "@spirvana/ir/internal";
import { Random } from "@spirvana/numeric/internal";
import { optimize } from "@spirvana/passes";

/** A valid module in the forms that are mutated. */
export interface Original {
  readonly flat: FlatModule;
  readonly tokens: readonly string[];
}

export function originalOf(binary: Uint8Array): Original {
  return { flat: decodeFlat(binary), tokens: disassemble(binary).split(/(?<=\s)(?=\S)/) };
}

const EDGE_WORDS: readonly number[] = [
  0,
  1,
  2,
  3,
  4,
  8,
  16,
  31,
  32,
  64,
  255,
  0xffff,
  0x3fffff,
  0x7fc00000,
  2 ** 31,
  -1,
];
const ODD_TOKENS: readonly string[] = [
  '"',
  "\\",
  "!",
  "!7 ",
  "%",
  "=",
  ";",
  "|",
  "-",
  "0x",
  "1e999 ",
  "\0",
  "\ud800",
  "\r",
];

class Mutator extends Random {
  /** Damage that knows nothing of instructions. */
  bytes(flat: FlatModule): Uint8Array {
    const bytes = encodeFlat({ ...flat, bigEndian: this.below(4) === 0 });
    const words = new Uint32Array(bytes.buffer);
    for (let count = this.below(4); count >= 0; count--) {
      const at = this.below(words.length);
      words[at] = this.below(2) ? (words[at] as number) ^ (1 << this.below(32)) : this.pick(EDGE_WORDS);
    }
    return this.below(8) === 0 ? bytes.subarray(0, this.below(bytes.length)) : bytes;
  }

  /** Whole instructions and plausible operands, so that many get past the verifier and into the passes. */
  instructions(flat: FlatModule): Uint8Array {
    const instructions = [...flat.instructions];
    do {
      const at = this.below(instructions.length);
      const kind = this.below(10);
      if (kind === 0) instructions.splice(at, 1);
      else if (kind === 1) instructions.splice(at, 0, this.pick(instructions));
      else if (kind === 2) instructions.splice(at + this.below(6), 0, ...instructions.splice(at, 1));
      else instructions[at] = this.changed(instructions[at] as FlatInstruction, flat);
    } while (this.below(3) === 0 && instructions.length > 1);
    return encodeFlat({ ...flat, instructions });
  }

  private changed({ opcode, operands }: FlatInstruction, flat: FlatModule): FlatInstruction {
    const words = operands.slice();
    const at = this.below(words.length);
    switch (this.below(8)) {
      case 0:
        return { opcode: Math.abs(opcode + this.below(17) - 8), operands };
      case 1:
        return { opcode, operands: this.below(2) ? words.subarray(0, at) : Uint32Array.of(...words, words[at] ?? 0) };
      case 2:
        words[at] = this.pick(EDGE_WORDS);
        break;
      case 3:
        words[at] = this.below(flat.idBound);
        break;
      case 4:
      case 5:
        words[at] = this.pick(flat.instructions.filter((other) => other.opcode === opcode))?.operands[at] ?? 0;
        break;
      default: {
        const values = flat.instructions.filter((other): boolean => instructionInfo(other.opcode)?.hasType === true);
        const type = values.find((value): boolean => value.operands[1] === words[at])?.operands[0];
        words[at] = this.pick(values.filter((value): boolean => value.operands[0] === type))?.operands[1] ?? 0;
      }
    }
    return { opcode, operands: words };
  }

  text(tokens: readonly string[]): string {
    const changed = [...tokens];
    for (let count = this.below(3); count >= 0; count--) {
      const added = this.pick([[], [this.pick(tokens)], [this.pick(ODD_TOKENS)], [`${this.pick(EDGE_WORDS)} `]]);
      changed.splice(this.below(changed.length), this.below(2), ...added);
    }
    return changed.join("");
  }
}

/** The damaged module that a seed stands for: a binary, or assembly. */
export function mutant(originals: readonly Original[], seed: number): Uint8Array | string {
  const mutator = new Mutator(seed);
  const { flat, tokens } = mutator.pick(originals);
  return seed % 5 === 0 ? mutator.text(tokens) : seed % 5 === 1 ? mutator.bytes(flat) : mutator.instructions(flat);
}

/** How the pipeline took a damaged module: `optimized`, `copied`, or the kind of its error. Any other end throws. */
export function outcomeOf(input: Uint8Array | string, seed: number): string {
  let result: ReturnType<typeof optimize>;
  try {
    const binary = typeof input === "string" ? assemble(input) : input;
    if (seed % 16 === 0) disassemble(binary);
    result = optimize(binary, { flags: [seed % 3 === 0 ? "-Os" : "-O"] });
  } catch (error) {
    if (error instanceof SpirvError) return error.kind;
    throw error;
  }
  if (result.report.passes.length === 0) return "copied";
  verify(decode(result.binary));
  return "optimized";
}
