// Both are in every engine that we run on, but in none of TypeScript's engine-neutral libraries.
declare const TextDecoder: new (
  label: string,
  options: { ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

let decoder: InstanceType<typeof TextDecoder> | undefined;
let encoder: InstanceType<typeof TextEncoder> | undefined;

/** Reads the null-terminated UTF-8 string that begins at `words[start]`. */
export function wordsToString(words: ArrayLike<number>, start: number = 0): string {
  const bytes: number[] = [];
  for (let at = start * 4; at < words.length * 4; at++) {
    const byte = ((words[at >>> 2] as number) >>> (8 * (at & 3))) & 0xff;
    if (byte === 0) break;
    bytes.push(byte);
  }
  decoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
  return decoder.decode(new Uint8Array(bytes));
}

/** Packs a string as SPIR-V does: UTF-8, null-terminated, first byte lowest. */
export function stringToWords(text: string): number[] {
  encoder ??= new TextEncoder();
  return bytesToWords(encoder.encode(text));
}

/** The same for a string that is bytes already. */
export function bytesToWords(bytes: Uint8Array): number[] {
  const words = new Array<number>((bytes.length >>> 2) + 1).fill(0);
  for (let at = 0; at < bytes.length; at++) (words[at >>> 2] as number) += (bytes[at] as number) * 256 ** (at & 3);
  return words;
}
