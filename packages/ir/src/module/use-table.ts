import type { Instruction } from "./instruction.js";
import { NONE, zeros } from "./lists.js";

/** The slot that no operand has, and that ends every list. */
export const NO_SLOT: number = 0;

/**
 * How far an argument's slot lies from that of the first; for a count of arguments, the slots that they take. The first
 * two values are fields of their instruction. Each later one is kept in a further slot, just after its own.
 */
export function offsetOf(index: number): number {
  return index <= 2 ? index : 2 * index - 2;
}

/** The argument whose slot lies at this offset. */
export function indexAt(offset: number): number {
  return offset <= 2 ? offset : (offset >> 1) + 1;
}

/**
 * The operands of all of a module's instructions. Each has a numbered slot, an instruction's slots are adjacent, and the
 * slots that refer to one value are linked into a list. An object for each would take three times the memory.
 */
export class UseTable {
  /** By slot: the user whose operand it is or, in a further slot, the value. */
  entries: (Instruction | null)[] = NONE.slice();
  /** At twice a slot, the next in its list; after that, the one before. */
  links: Int32Array = zeros(0);
  private length: number = NO_SLOT + 1;

  /** Makes room for this many slots in all. */
  reserve(capacity: number): void {
    const { entries } = this;
    if (capacity <= entries.length) return;
    const links = zeros(2 * capacity);
    links.set(this.links);
    this.links = links;
    // Setting the length would leave room to spare, of the engine's choosing.
    this.entries = entries.concat(new Array<null>(capacity - entries.length));
  }

  /** The first of `count` adjacent slots that are new. */
  allot(count: number): number {
    const first = this.length;
    this.length += count;
    if (this.length > this.entries.length) this.reserve(this.length + (this.length >> 1));
    return first;
  }

  /** Puts a slot at the head of `value`'s list. */
  link(slot: number, value: Instruction): void {
    const { links } = this;
    const first = value.firstSlot;
    links[2 * slot] = first;
    if (first !== NO_SLOT) links[2 * first + 1] = slot;
    value.firstSlot = slot;
  }

  /** Takes a slot out of `value`'s list, if it is there. */
  unlink(slot: number, value: Instruction): void {
    const { links } = this;
    const next = links[2 * slot] as number;
    const previous = links[2 * slot + 1] as number;
    if (previous !== NO_SLOT) links[2 * previous] = next;
    else if (value.firstSlot === slot) value.firstSlot = next;
    if (next !== NO_SLOT) links[2 * next + 1] = previous;
    links[2 * slot] = links[2 * slot + 1] = NO_SLOT;
  }

  /** Has the unlinked slot `to` take the place of `from` in `value`'s list. */
  relink(from: number, to: number, value: Instruction): void {
    const { links } = this;
    const next = links[2 * from] as number;
    const previous = links[2 * from + 1] as number;
    links[2 * to] = next;
    links[2 * to + 1] = previous;
    if (previous !== NO_SLOT) links[2 * previous] = to;
    else if (value.firstSlot === from) value.firstSlot = to;
    if (next !== NO_SLOT) links[2 * next + 1] = to;
    links[2 * from] = links[2 * from + 1] = NO_SLOT;
  }
}
