// V8 stores an array in one of six ways, by what it has held, and code that meets several runs several times slower
// and is recompiled for each. The lists in the IR are all stored the one way that suits objects and any number alike.

/** For a class to write the fields that others may only read. */
export type Writable<T> = { -readonly [Field in keyof T]: T[Field] };

/** The empty list that instructions and blocks share. */
export const NONE: readonly never[] = [null as never].slice(1);

/** An empty list for a hot loop. V8 makes `[]` for small integers, and recompiles the code that first adds an object. */
export function objectList<T>(): T[] {
  return NONE.slice();
}

/** A list of `item(0)`, `item(1)` and so on. `Array.from` takes several times as long. */
export function tabulate<T>(length: number, item: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < length; index++) items.push(item(index));
  return items;
}

const SLAB_BYTES: number = 1 << 14;

let slab: ArrayBuffer = new ArrayBuffer(0);
let slabUsed: number = 0;

/**
 * A table of whole numbers, all 0. It takes half the room of an array and the collector never looks into it. A buffer
 * costs more than a small function's analysis, so short tables are cut from a shared one.
 */
export function zeros(length: number): Int32Array {
  const bytes = 4 * length;
  if (bytes > SLAB_BYTES / 4) return new Int32Array(length);
  if (slabUsed + bytes > slab.byteLength) {
    slab = new ArrayBuffer(SLAB_BYTES);
    slabUsed = 0;
  }
  slabUsed += bytes;
  return new Int32Array(slab, slabUsed - bytes, length);
}

/** Adds to a list that nothing shares, and returns it. `push` would give each short list room for 16 more. */
export function appended<T>(list: readonly T[], item: T): T[] {
  switch (list.length) {
    case 0:
      return [item];
    case 1:
      return [list[0] as T, item];
    case 2:
      return [list[0] as T, list[1] as T, item];
    case 3:
      return [list[0] as T, list[1] as T, list[2] as T, item];
    default:
      (list as T[]).push(item);
      return list as T[];
  }
}

const scratch: number[] = NONE.slice();
/** Most literals are one small number: an index, a storage class or a mask. */
const singles: (readonly number[] | null)[] = new Array<null>(64).fill(null);

/** The words from `start` up to `end` as a list for `Instruction.literals`. */
export function wordList(words: readonly number[], start: number = 0, end: number = words.length): readonly number[] {
  const count = end - start;
  if (count === 0) return NONE;
  const first = words[start] as number;
  const isSingle = count === 1 && first >= 0 && first < singles.length;
  const shared = isSingle ? (singles[first | 0] as readonly number[] | null) : null;
  if (shared !== null) return shared;
  for (let i = 0; i < count; i++) {
    const word = words[start + i] as number;
    // A small number that comes boxed would make V8 box every field that it reaches.
    scratch[i] = word <= 0x3fffffff ? word | 0 : word;
  }
  const list = scratch.slice(0, count);
  if (isSingle) singles[first | 0] = list;
  return list;
}
