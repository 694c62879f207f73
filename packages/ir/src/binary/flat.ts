import { SpirvError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { HEADER_WORDS, instructionEnd, MAGIC, readWords, swapBytes } from "./words.js";

/** One instruction as the binary has it. The opcode need not be in the grammar. */
export interface FlatInstruction {
  readonly opcode: number;
  /** Every word after the first, the result type and id included. */
  readonly operands: Uint32Array;
}

/** A binary as its header and a stream of instructions, with no meaning given to either. */
export interface FlatModule {
  readonly bigEndian: boolean;
  readonly version: number;
  readonly generator: number;
  readonly idBound: number;
  readonly schema: number;
  readonly instructions: readonly FlatInstruction[];
}

/** Splits a binary into instructions, which may share memory with `bytes`. Checks only that each is all there. */
export function decodeFlat(bytes: Uint8Array): FlatModule {
  const { words, bigEndian } = readWords(bytes);
  const [, version = 0, generator = 0, idBound = 0, schema = 0] = words;
  const instructions: FlatInstruction[] = [];
  for (let at = HEADER_WORDS; at < words.length; ) {
    const end = instructionEnd(words, at);
    instructions.push({ opcode: (words[at] as number) & 0xffff, operands: words.subarray(at + 1, end) });
    at = end;
  }
  return { bigEndian, version, generator, idBound, schema, instructions };
}

/** The inverse of `decodeFlat`, byte for byte. */
export function encodeFlat(module: FlatModule): Uint8Array {
  let length = HEADER_WORDS;
  for (const { operands } of module.instructions) length += 1 + operands.length;
  const words = new Uint32Array(length);
  words.set([MAGIC, module.version, module.generator, module.idBound, module.schema]);
  let at = HEADER_WORDS;
  for (const { opcode, operands } of module.instructions) {
    const count = 1 + operands.length;
    if (count > LIMITS.instructionWords) {
      throw new SpirvError("limit", "an instruction is over 65,535 words long", { wordOffset: at });
    }
    words[at] = (count << 16) | opcode;
    words.set(operands, at + 1);
    at += count;
  }
  if (module.bigEndian) swapBytes(words);
  return new Uint8Array(words.buffer);
}
