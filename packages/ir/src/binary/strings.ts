// Both are in every engine that we run on, but in none of TypeScript's engine-neutral libraries.
declare const TextDecoder: new (
  label: string,
  options: { ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string };
declare const TextEncoder: new () => { encode(text: string): Uint8Array };

/** Reads the null-terminated UTF-8 string that begins at `words[start]`. */
export function wordsToString(words: ArrayLike<number>, start: number = 0): string {
  const bytes: number[] = [];
  for (let at = start * 4; at < words.length * 4; at++) {
    const byte = ((words[at >>> 2] as number) >>> (8 * (at & 3))) & 0xff;
    if (byte === 0) break;
    bytes.push(byte);
  }
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes));
}

/** Packs a string as SPIR-V does: UTF-8, null-terminated, first byte lowest. */
export function stringToWords(text: string): number[] {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array((bytes.length + 4) & ~3);
  padded.set(bytes);
  return Array.from(new Uint32Array(padded.buffer));
}
