import type { Place } from "../values/datum.js";
import type { Layout } from "./layout.js";
import type { Memory } from "./memory.js";

/** A place in a memory. It carries its pointee's layout, because a matrix's depends on the struct that it came from. */
export class Pointer implements Place {
  readonly memory: Memory;
  readonly offset: number;
  readonly layout: Layout;

  constructor(memory: Memory, offset: number, layout: Layout) {
    this.memory = memory;
    this.offset = offset;
    this.layout = layout;
  }
}
