import { SpirvError } from "../errors.js";
import { placeAt, quote } from "./lexer.js";

/** Blanks, commas, and the braces and comments of a C array. */
const FILLER: RegExp = /[\s,{};]+|\/\/.*|\/\*[\s\S]*?\*\//y;
const WORD: RegExp = /0?x([\da-f]{1,8})u?\b|([\da-f]{8})/iy;
const BYTE: RegExp = /0?x([\da-f]{1,2})u?\b|([\da-f]{2})/iy;
const MAGIC_NUMBERS: readonly string[] = ["3,2,35,7", "7,35,2,3"];

/**
 * The binary that a list of hexadecimal words or bytes spells, as `glslc -mfmt=num`, `glslang -x` and `xxd -p` write
 * one. It gives `undefined` unless the list begins with the magic number, and throws a `SpirvError` at a later fault.
 */
export function parseHexWords(text: string): Uint8Array | undefined {
  // Eight digits with no prefix are a word or four bytes. Either reading gives the same module, in some byte order.
  const unit = [1, 4].find((size): boolean => MAGIC_NUMBERS.includes(scan(text, size, 4).bytes.join()));
  if (unit === undefined) return undefined;
  const { bytes, end } = scan(text, unit, text.length * 2);
  if (end === text.length) return bytes.slice();
  const found = quote(text.slice(end, end + 64).replace(/[\s,].*/s, ""));
  const reason = `expected a hexadecimal ${unit === 4 ? "word" : "byte"}, found ${found}`;
  throw new SpirvError("malformed", reason, placeAt(text, end));
}

/** Reads numbers of `unit` bytes each, until there are `most` bytes or something else comes. */
function scan(text: string, unit: number, most: number): { bytes: Uint8Array; end: number } {
  const pattern = unit === 4 ? WORD : BYTE;
  const bytes = new Uint8Array(most);
  let length = 0;
  let end = 0;
  while (length < most) {
    for (FILLER.lastIndex = end; FILLER.test(text); ) end = FILLER.lastIndex;
    pattern.lastIndex = end;
    const match = pattern.exec(text);
    if (!match) break;
    const value = Number.parseInt((match[1] ?? match[2]) as string, 16);
    for (let byte = 0; byte < unit; byte++) bytes[length++] = value >>> (8 * byte);
    end = pattern.lastIndex;
  }
  return { bytes: bytes.subarray(0, length), end };
}
