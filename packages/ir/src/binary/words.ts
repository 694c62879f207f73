import { SpirvError } from "../errors.js";
import { LIMITS } from "../limits.js";

export const MAGIC: number = 0x07230203;
export const HEADER_WORDS: number = 5;
const SWAPPED_MAGIC: number = 0x03022307;

/** A binary's words in the host's order, header included. */
export interface Words {
  readonly words: Uint32Array;
  readonly bigEndian: boolean;
}

/** Whether the bytes begin with SPIR-V's magic number, in either byte order. */
export function isBinary(bytes: Uint8Array): boolean {
  const first = firstWord(bytes);
  return first === MAGIC || first === SWAPPED_MAGIC;
}

function firstWord(bytes: Uint8Array): number {
  return bytes.length < 4 ? 0 : new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
}

/** A binary's words in the host's order. It checks the size and the header. The result may share memory with `bytes`. */
export function readWords(bytes: Uint8Array): Words {
  if (bytes.length > LIMITS.inputBytes)
    throw new SpirvError("limit", `the module is larger than ${LIMITS.inputBytes >> 20} MB`);
  if (!isBinary(bytes)) {
    const why = bytes.length === 0 ? "it is empty" : "it does not begin with the magic number";
    throw new SpirvError("malformed", `not SPIR-V: ${why}`, { wordOffset: 0 });
  }
  const wordCount = bytes.length >>> 2;
  if (wordCount < HEADER_WORDS || bytes.length % 4 !== 0) {
    const where = wordCount < HEADER_WORDS ? "the header" : "a word";
    throw new SpirvError("malformed", `the module is cut short in the middle of ${where}`, { wordOffset: wordCount });
  }
  const bigEndian = firstWord(bytes) === SWAPPED_MAGIC;
  const aligned = bigEndian || bytes.byteOffset % 4 !== 0 ? new Uint8Array(bytes) : bytes;
  const words = new Uint32Array(aligned.buffer, aligned.byteOffset, wordCount);
  if (bigEndian) swapBytes(words);
  return { words, bigEndian };
}

export function swapBytes(words: Uint32Array): void {
  const view = new DataView(words.buffer, words.byteOffset, words.byteLength);
  for (let at = 0; at < words.length; at++) words[at] = view.getUint32(at * 4, false);
}

/** The offset just past the instruction at `at`. Throws unless it is all there. */
export function instructionEnd(words: Uint32Array, at: number): number {
  const first = words[at] as number;
  const count = first >>> 16;
  if (first === MAGIC || first === SWAPPED_MAGIC) {
    throw new SpirvError("malformed", "a second module begins here: a file holds only one", { wordOffset: at });
  }
  if (count === 0) throw new SpirvError("malformed", "an instruction has a word count of 0", { wordOffset: at });
  if (at + count > words.length) {
    const reason = `the module is cut short: an instruction needs ${count} words and has ${words.length - at}`;
    throw new SpirvError("malformed", reason, { wordOffset: at });
  }
  return at + count;
}
