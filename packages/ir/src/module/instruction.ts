import { isDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import type { Annotation, Name } from "./annotations.js";
import type { Block } from "./block.js";
import type { SourceLocation } from "./debug.js";
import { NONE, objectList, type Writable, wordList } from "./lists.js";
import { checkEdit, checkReplacement } from "./signatures/edits.js";
import { Use } from "./use.js";
import { indexAt, NO_SLOT, offsetOf, type UseTable } from "./use-table.js";

/** What stands in `arg0` and `arg1` while there is no such argument. */
const ABSENT = null as unknown as Instruction;

/** What few instructions have. Those that have none of it share one. */
class Extras {
  decorations: readonly Annotation[] = NONE;
  names: Name | null = null;
  records: Instruction | null = null;
  replacement: Instruction | null = null;
  traits: number = 0;
}

const NO_EXTRAS: Extras = new Extras();

/** The low bits of an instruction's `state`. Its word offset lies above them. */
enum State {
  Removed = 1,
  Edited = 2,
}

const STATE_BITS: number = 2;

/**
 * Any instruction: a type, a constant, a variable, a function's definition or a step in a block.
 *
 * Id operands ("arguments") and literal words are two lists, each in the order of the binary. An extended instruction
 * has an opcode of its own and no set operand. Labels are never arguments: a branch's targets are its block's, and a
 * phi has one argument for each of its block's predecessors, in their order.
 */
export class Instruction {
  // What passes read all the time is a plain field: until the engine has optimized its caller, a getter is a call.
  readonly op: Op;
  next: Instruction | null = null;
  readonly argCount: number = 0;
  /** The first argument, which must exist. */
  readonly arg0: Instruction = ABSENT;
  /** The second argument, which must exist. */
  readonly arg1: Instruction = ABSENT;
  /** The block that holds this, or null outside function bodies. */
  block: Block | null = null;
  /** The result type. It is not counted as a use. */
  type: Instruction | null;
  /** The result id, or 0. */
  id: number;
  /** @internal Dense within its function and never reused, for side tables. */
  index: number = 0;
  /** @internal The head of the list of operands that refer to this. */
  firstSlot: number = NO_SLOT;
  /** @internal For the reader, the writer and the verifier, none of which calls out while it needs its marks. */
  mark: number = 0;
  /** Shared between copies, so replaced and never changed in place. */
  literals: readonly number[];
  previous: Instruction | null = null;
  location: SourceLocation | null = null;
  private state: number = State.Edited;
  private extras: Extras = NO_EXTRAS;
  private readonly table: UseTable;
  /** The slot of the first argument. */
  private slots: number = NO_SLOT;

  /** @internal */
  constructor(table: UseTable, op: Op, id: number, type: Instruction | null, literals: readonly number[]) {
    this.op = op;
    this.type = type;
    this.id = id;
    this.literals = literals;
    this.table = table;
  }

  get removed(): boolean {
    return (this.state & State.Removed) !== 0;
  }

  /** @internal */
  get isEdited(): boolean {
    return (this.state & State.Edited) !== 0;
  }

  /** @internal */
  set isEdited(isEdited: boolean) {
    this.state = isEdited ? this.state | State.Edited : this.state & ~State.Edited;
  }

  /** Where this was in the binary that it was read from, or 0. */
  get wordOffset(): number {
    return this.state >> STATE_BITS;
  }

  set wordOffset(offset: number) {
    this.state = (offset << STATE_BITS) | (this.state & (State.Removed | State.Edited));
  }

  /** Shared between copies, so replaced and never changed in place. */
  get decorations(): readonly Annotation[] {
    return this.extras.decorations;
  }

  set decorations(decorations: readonly Annotation[]) {
    if (decorations !== this.extras.decorations) this.ownExtras().decorations = decorations;
  }

  get names(): Name | null {
    return this.extras.names;
  }

  set names(names: Name | null) {
    if (names !== this.extras.names) this.ownExtras().names = names;
  }

  /** The first in a ring of debug records, such as `DebugValue`, that take effect just before this instruction. */
  get records(): Instruction | null {
    return this.extras.records;
  }

  set records(records: Instruction | null) {
    if (records !== this.extras.records) this.ownExtras().records = records;
  }

  /** What took this instruction's place, for the debug instructions that still refer to it. */
  get replacement(): Instruction | null {
    return this.extras.replacement;
  }

  set replacement(replacement: Instruction | null) {
    this.ownExtras().replacement = replacement;
  }

  /** @internal For a type, what signatures ask of it; 0 until that is first needed. */
  get traits(): number {
    return this.extras.traits;
  }

  /** @internal */
  set traits(traits: number) {
    if (traits !== this.extras.traits) this.ownExtras().traits = traits;
  }

  /** @internal False if it has no name, decoration or debug record, which spares a walk asking for each. */
  get mayBeAnnotated(): boolean {
    return this.extras !== NO_EXTRAS;
  }

  /** The argument at `index`, which must exist. */
  arg(index: number): Instruction {
    if (index === 0) return this.arg0;
    if (index === 1) return this.arg1;
    // Any other slot of the table is another instruction's.
    if (index < 0 || index >= this.argCount) throw new RangeError(`no argument ${index} among ${this.argCount}`);
    return this.table.entries[this.slots + offsetOf(index) + 1] as Instruction;
  }

  optionalArg(index: number): Instruction | undefined {
    return index >= 0 && index < this.argCount ? this.arg(index) : undefined;
  }

  /** A copy of the argument list. */
  args(): Instruction[] {
    const { argCount, arg0, arg1 } = this;
    if (argCount < 3) return argCount === 2 ? [arg0, arg1] : argCount === 1 ? [arg0] : objectList();
    const args = [arg0, arg1, this.arg(2)];
    for (let i = 3; i < argCount; i++) args.push(this.arg(i));
    return args;
  }

  someArg(test: (value: Instruction, index: number) => boolean): boolean {
    for (let i = 0; i < this.argCount; i++) if (test(this.arg(i), i)) return true;
    return false;
  }

  everyArg(test: (value: Instruction, index: number) => boolean): boolean {
    for (let i = 0; i < this.argCount; i++) if (!test(this.arg(i), i)) return false;
    return true;
  }

  /** The operand at `index`, which must exist. */
  operand(index: number): Use {
    return new Use(this, index);
  }

  operands(): Use[] {
    return Array.from({ length: this.argCount }, (_: unknown, index: number): Use => this.operand(index));
  }

  /** The literal word at `index`, which must exist. */
  literal(index: number): number {
    return this.literals[index] as number;
  }

  /** The result type of an instruction that has one. */
  get valueType(): Instruction {
    return this.type as Instruction;
  }

  /** Changes one argument. A value of another type must fit the signature at once: `rewrite` changes several. */
  setArg(index: number, value: Instruction): void {
    const isRetyped = this.arg(index).type !== value.type;
    this.repoint(index, value);
    if (isRetyped) this.check();
  }

  /** @internal */
  repoint(index: number, value: Instruction): void {
    this.release(index);
    this.bind(index, value);
    this.markEdited();
  }

  addArg(value: Instruction): void {
    const index = this.argCount;
    if (this.table.entries[this.slots + offsetOf(index)] !== this) this.relocate(2 * index + 2);
    (this as Writable<Instruction>).argCount++;
    this.bind(index, value);
  }

  /** Removes an argument in constant time by moving the last one into its place. */
  swapRemoveArg(index: number): void {
    this.release(index);
    const last = --(this as Writable<Instruction>).argCount;
    if (index < last) this.move(last, this.slots + offsetOf(last), index);
    this.place(last, ABSENT);
  }

  setArgs(values: readonly Instruction[], count: number = values.length): void {
    const fields = this as Writable<Instruction>;
    if (this.argCount !== 0) {
      for (let i = 0; i < this.argCount; i++) this.release(i);
      fields.arg0 = fields.arg1 = ABSENT;
    }
    if (count > this.argCount) this.slots = this.table.allot(offsetOf(count));
    fields.argCount = count;
    this.markEdited();
    for (let i = 0; i < count; i++) this.bind(i, values[i] as Instruction);
  }

  /** Makes this another operation in place, with the same id, type, uses and decorations. It must fit its signature. */
  rewrite(op: Op, args: readonly Instruction[], literals: readonly number[] = NONE): void {
    this.setArgs(args);
    this.literals = wordList(literals);
    this.setOp(op);
  }

  /** The same, with the operands that it has. */
  setOp(op: Op): void {
    (this as Writable<Instruction>).op = op;
    this.markEdited();
    this.traits = 0;
    this.check();
  }

  /** @internal Another operation on the same arguments, only to be read: it is no user of theirs. */
  viewAs(op: Op, literals: readonly number[]): Instruction {
    const view = new Instruction(this.table, op, this.id, this.type, literals);
    const { argCount, arg0, arg1, slots, state, extras, location } = this;
    return Object.assign(view, { argCount, arg0, arg1, slots, state, extras, location });
  }

  get isUsed(): boolean {
    return this.firstSlot !== NO_SLOT;
  }

  get hasOneUse(): boolean {
    return this.firstSlot !== NO_SLOT && this.table.links[2 * this.firstSlot] === NO_SLOT;
  }

  /** The first of `users()`, if there is one. */
  get firstUser(): Instruction | null {
    return this.firstSlot === NO_SLOT ? null : (this.table.entries[this.firstSlot] as Instruction);
  }

  /** A copy of the use list, or of its start: a user appears once for each operand that refers to this. */
  users(most: number = Infinity): Instruction[] {
    const { links, entries } = this.table;
    const list = objectList<Instruction>();
    for (let slot = this.firstSlot; slot !== NO_SLOT && list.length < most; slot = links[2 * slot] as number) {
      list.push(entries[slot] as Instruction);
    }
    return list;
  }

  /** Whether `test`, which must not edit, holds for any of `users()`. It stops at the first. */
  someUser(test: (user: Instruction) => boolean): boolean {
    const { links, entries } = this.table;
    for (let slot = this.firstSlot; slot !== NO_SLOT; slot = links[2 * slot] as number) {
      if (test(entries[slot] as Instruction)) return true;
    }
    return false;
  }

  /** The operands that refer to this. */
  uses(): Use[] {
    const { links, entries } = this.table;
    const list = objectList<Use>();
    for (let slot = this.firstSlot; slot !== NO_SLOT; slot = links[2 * slot] as number) {
      const user = entries[slot] as Instruction;
      list.push(new Use(user, indexAt(slot - user.slots)));
    }
    return list;
  }

  /** Sends every use to another value. Debug instructions go on referring to this. */
  sendUsesTo(value: Instruction): void {
    if (value === this) throw new Error(`%${this.id} cannot replace itself`);
    for (let slot = this.firstSlot; slot !== NO_SLOT; slot = this.firstSlot) {
      const user = this.table.entries[slot] as Instruction;
      user.repoint(indexAt(slot - user.slots), value);
    }
  }

  /** Sends every use, debug uses included, to `value`, which has the same type, and removes this. */
  replaceWith(value: Instruction): void {
    if (value.type !== this.type) checkReplacement(this, value);
    this.sendUsesTo(value);
    this.replacement = value;
    this.remove();
  }

  /** Deletes this with its names and decorations. Whatever still uses it must be deleted too. */
  remove(): void {
    // A label names its block without being in it.
    if (this.op !== Op.Label) this.block?.detach(this);
    for (let i = 0; i < this.argCount; i++) {
      this.release(i);
      this.table.entries[this.slots + offsetOf(i)] = null;
    }
    this.state |= State.Removed;
  }

  private markEdited(): void {
    this.state |= State.Edited;
    this.block?.markEdited();
  }

  private check(): void {
    if (this.block !== null) checkEdit(this.block.fn.module, this);
  }

  private ownExtras(): Extras {
    if (this.extras === NO_EXTRAS) this.extras = new Extras();
    return this.extras;
  }

  /** Debug instructions stay out of use lists, so that they never keep a value alive or block a pass. */
  private bind(index: number, value: Instruction): void {
    const { table, op } = this;
    if (value.table !== table) throw new Error(`%${value.id} is of another module`);
    const slot = this.slots + offsetOf(index);
    this.place(index, value);
    table.entries[slot] = this;
    if (op < Op.DebugInfoNone || !isDebugOp(op)) table.link(slot, value);
  }

  private release(index: number): void {
    const value = this.arg(index);
    this.table.unlink(this.slots + offsetOf(index), value);
    if (value.block === null) return;
    value.block.markEdited();
    if (!value.hasOneUse) return;
    // Its last user can now do away with it.
    value.state |= State.Edited;
    value.firstUser?.block?.markEdited();
  }

  private place(index: number, value: Instruction): void {
    if (index === 0) (this as Writable<Instruction>).arg0 = value;
    else if (index === 1) (this as Writable<Instruction>).arg1 = value;
    else this.table.entries[this.slots + offsetOf(index) + 1] = value;
  }

  /** Makes the argument that is at `index` and in `slot` the one at `newIndex`. It keeps its place among the uses. */
  private move(index: number, slot: number, newIndex: number): void {
    const value = index < 2 ? this.arg(index) : (this.table.entries[slot + 1] as Instruction);
    this.table.relink(slot, this.slots + offsetOf(newIndex), value);
    this.place(newIndex, value);
  }

  /** Moves the arguments to a longer run of slots. It owns those that it does not fill yet as well. */
  private relocate(capacity: number): void {
    const { table, slots: old } = this;
    this.slots = table.allot(offsetOf(capacity));
    for (let i = 0; i < capacity; i++) table.entries[this.slots + offsetOf(i)] = this;
    for (let i = 0; i < this.argCount; i++) this.move(i, old + offsetOf(i), i);
    table.entries.fill(null, old, old + offsetOf(this.argCount));
  }
}

/** Follows replacements to the instruction that stands for `value` now, or to null if it is gone. */
export function surviving(value: Instruction): Instruction | null {
  let last = value;
  while (last.replacement !== null) last = last.replacement;
  if (last !== value) value.replacement = last;
  return last.removed ? null : last;
}

/** Whether this declares memory, in a function or outside. */
export function isVariable(inst: Instruction): boolean {
  return inst.op === Op.Variable || inst.op === Op.UntypedVariableKHR;
}

/** Whether two lists of literal words are equal. */
export function sameWords(left: readonly number[], right: readonly number[]): boolean {
  if (left.length !== right.length) return false;
  for (let i = 0; i < left.length; i++) if (left[i] !== right[i]) return false;
  return true;
}
