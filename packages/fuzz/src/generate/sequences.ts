import type { Writer } from "./writer.js";

/** Writes statements until about `size` instructions are written or none can follow. */
export function statements(w: Writer, size: number): void {
  const { simple, compound } = w.repertoire;
  const end = w.written + size;
  while (w.isOpen && w.written < end) {
    const rest = end - w.written;
    w.program.choose(rest > 6 && w.random.chance(0.4) ? compound : simple)(w, w.random.between(rest >> 2, rest));
  }
}

/** Writes statements that stay in one block. */
export function simpleStatements(w: Writer, count: number): void {
  for (let rest = count; rest > 0; rest--) w.program.choose(w.repertoire.simple)(w, 0);
}
