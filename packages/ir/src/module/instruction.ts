import { isDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import type { Annotation, Name } from "./annotations.js";
import { stocks, type Writable } from "./arena.js";
import type { Block } from "./block.js";
import type { SourceLocation } from "./debug.js";
import { appended, NONE, wordList } from "./lists.js";
import { checkEdit, checkReplacement } from "./signatures/edits.js";

/** What stands in `arg0` and `arg1` while there is no such argument. */
const ABSENT = null as unknown as Instruction;

/** One operand of `user`, and a link in the list of `value`'s uses. */
export class Use {
  readonly user: Instruction = ABSENT;
  value: Instruction = ABSENT;
  previous: Use | null = null;
  next: Use | null = null;

  /** @internal */
  static make(user: Instruction, value: Instruction): Use {
    const { uses } = stocks;
    const use = uses.reuse() ?? uses.add(new Use());
    (use as Writable<Use>).user = user;
    use.value = value;
    use.previous = null;
    use.next = null;
    use.link();
    return use;
  }

  /** @internal */
  clear(): void {
    (this as Writable<Use>).user = this.value = ABSENT;
    this.previous = this.next = null;
  }

  /** Which of its user's arguments this is. It searches, so it takes as long as they are many. */
  get index(): number {
    const { use0, use1, laterUses } = this.user;
    return this === use0 ? 0 : this === use1 ? 1 : 2 + laterUses.indexOf(this);
  }

  /** Points this operand at another value. */
  set(value: Instruction): void {
    const user: Writable<Instruction> = this.user;
    this.unlink();
    this.value = value;
    this.link();
    if (user.use0 === this) user.arg0 = value;
    else if (user.use1 === this) user.arg1 = value;
    user.isEdited = true;
  }

  /** Debug instructions stay out of use lists, so that they never keep a value alive or block a pass. */
  private link(): void {
    const { value } = this;
    const { op } = this.user;
    if (op >= Op.DebugInfoNone && isDebugOp(op)) return;
    const first = value.firstUse;
    this.next = first;
    if (first !== null) first.previous = this;
    value.firstUse = this;
  }

  /** @internal */
  unlink(): void {
    const { previous, next, value } = this;
    if (previous !== null) previous.next = next;
    else if (value.firstUse === this) value.firstUse = next;
    if (next !== null) next.previous = previous;
    const first = value.firstUse;
    if (first !== null && first.next === null) value.isEdited = true;
    this.previous = null;
    this.next = null;
  }
}

/**
 * Any instruction: a type, a constant, a variable, a function's definition or a step in a block.
 *
 * Id operands ("arguments") and literal words are two lists, each in the order of the binary. An extended instruction
 * has an opcode of its own and no set operand. Labels are never arguments: a branch's targets are its block's, and a
 * phi has one argument for each of its block's predecessors, in their order.
 */
export class Instruction {
  // The fields lie in memory in this order, so those that every walk reads come first and share a cache line.
  readonly op: Op = Op.Nop;
  next: Instruction | null = null;
  readonly argCount: number = 0;
  /** The first argument, which must exist. Few instructions have over two, and a list would triple their objects. */
  readonly arg0: Instruction = ABSENT;
  /** The second argument, which must exist. */
  readonly arg1: Instruction = ABSENT;
  /** @internal Dense within its function and never reused, for side tables. */
  index: number = 0;
  /** The block that holds this, or null outside function bodies. */
  block: Block | null = null;
  /** The result type. It is not counted as a use. */
  type: Instruction | null = null;
  /** Shared between copies, so replaced and never changed in place. */
  decorations: readonly Annotation[] = NONE;
  firstUse: Use | null = null;
  /** The result id, or 0. */
  id: number = 0;
  /** @internal For the reader, the writer and the verifier, none of which calls out while it needs its marks. */
  mark: number = 0;
  /** @internal */
  isEdited: boolean = true;
  /** Shared between copies, so replaced and never changed in place. */
  literals: readonly number[] = NONE;
  previous: Instruction | null = null;
  removed: boolean = false;
  /** @internal */
  use0: Use | null = null;
  /** @internal */
  use1: Use | null = null;
  /** @internal The operands after the second. */
  laterUses: readonly Use[] = NONE;

  location: SourceLocation | null = null;
  /** The first in a ring of debug records, such as `DebugValue`, that take effect just before this instruction. */
  records: Instruction | null = null;
  names: Name | null = null;
  /** What took this instruction's place, for the debug instructions that still refer to it. */
  replacement: Instruction | null = null;
  /** Where this was in the binary that it was read from, or 0. */
  wordOffset: number = 0;
  /** @internal For a type, what signatures ask of it; 0 until that is first needed. */
  traits: number = 0;

  /** @internal */
  static make(op: Op, id: number, type: Instruction | null, literals: readonly number[]): Instruction {
    const { instructions } = stocks;
    const used = instructions.reuse();
    used?.clear();
    const inst = used ?? instructions.add(new Instruction());
    (inst as Writable<Instruction>).op = op;
    inst.id = id;
    inst.type = type;
    if (literals !== NONE) inst.literals = wordList(literals);
    return inst;
  }

  /** @internal Gives every field its first value. */
  clear(): void {
    const fields = this as Writable<Instruction>;
    fields.op = Op.Nop;
    fields.argCount = this.mark = this.id = this.index = this.wordOffset = this.traits = 0;
    fields.arg0 = fields.arg1 = ABSENT;
    this.next = this.previous = this.block = this.type = this.replacement = null;
    this.firstUse = this.use0 = this.use1 = null;
    this.location = this.records = this.names = null;
    this.decorations = this.literals = this.laterUses = NONE;
    this.isEdited = true;
    this.removed = false;
  }

  /** The argument at `index`, which must exist. */
  arg(index: number): Instruction {
    return index === 0 ? this.arg0 : index === 1 ? this.arg1 : (this.laterUses[index - 2] as Use).value;
  }

  optionalArg(index: number): Instruction | undefined {
    return index >= 0 && index < this.argCount ? this.arg(index) : undefined;
  }

  /** A copy of the argument list. */
  args(): Instruction[] {
    const { argCount, arg0, arg1, laterUses } = this;
    if (argCount < 3) return argCount === 2 ? [arg0, arg1] : argCount === 1 ? [arg0] : NONE.slice();
    const args = [arg0, arg1, (laterUses[0] as Use).value];
    for (let i = 1; i < laterUses.length; i++) args.push((laterUses[i] as Use).value);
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

  /** The link to the argument at `index`, which must exist. */
  operand(index: number): Use {
    return (index === 0 ? this.use0 : index === 1 ? this.use1 : this.laterUses[index - 2]) as Use;
  }

  /** A copy of the list of links to the arguments. */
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
    const use = this.operand(index);
    const isRetyped = use.value.type !== value.type;
    use.set(value);
    if (isRetyped) this.check();
  }

  addArg(value: Instruction): void {
    const use = Use.make(this, value);
    const index = (this as Writable<Instruction>).argCount++;
    if (index < 2) this.place(index, use);
    else this.laterUses = appended(this.laterUses, use);
  }

  /** Removes an argument in constant time by moving the last one into its place. */
  swapRemoveArg(index: number): void {
    this.operand(index).unlink();
    const count = --(this as Writable<Instruction>).argCount;
    if (index < count) this.place(index, this.operand(count));
    if (count < 2) this.place(count, null);
    else (this.laterUses as Use[]).pop();
  }

  setArgs(values: readonly Instruction[], count: number = values.length): void {
    if (this.argCount !== 0) {
      this.unlinkOperands();
      this.place(0, null);
      this.place(1, null);
      this.laterUses = NONE;
    }
    const fields = this as Writable<Instruction>;
    this.isEdited = true;
    fields.argCount = count;
    if (count === 0) return;
    fields.arg0 = values[0] as Instruction;
    this.use0 = Use.make(this, this.arg0);
    if (count === 1) return;
    fields.arg1 = values[1] as Instruction;
    this.use1 = Use.make(this, this.arg1);
    for (let i = 2; i < count; i++) this.laterUses = appended(this.laterUses, Use.make(this, values[i] as Instruction));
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
    this.isEdited = true;
    this.traits = 0;
    this.check();
  }

  get isUsed(): boolean {
    return this.firstUse !== null;
  }

  get hasOneUse(): boolean {
    return this.firstUse !== null && this.firstUse.next === null;
  }

  /** A copy of the use list: a user appears once for each operand that refers to this. */
  users(): Instruction[] {
    const users: Instruction[] = [];
    for (let use = this.firstUse; use !== null; use = use.next) users.push(use.user);
    return users;
  }

  /** Sends every use, debug uses included, to `value`, which has the same type, and removes this. */
  replaceWith(value: Instruction): void {
    if (value === this) throw new Error(`%${this.id} cannot replace itself`);
    if (value.type !== this.type) checkReplacement(this, value);
    while (this.firstUse !== null) this.firstUse.set(value);
    this.replacement = value;
    this.remove();
  }

  /** Deletes this with its names and decorations. Whatever still uses it must be deleted too. */
  remove(): void {
    this.block?.detach(this);
    this.unlinkOperands();
    this.removed = true;
  }

  private check(): void {
    if (this.block !== null) checkEdit(this.block.fn.module, this);
  }

  private unlinkOperands(): void {
    const { use0, use1, laterUses } = this;
    if (use0 !== null) use0.unlink();
    if (use1 !== null) use1.unlink();
    for (let i = 0; i < laterUses.length; i++) (laterUses[i] as Use).unlink();
  }

  private place(index: number, use: Use | null): void {
    const value = use === null ? ABSENT : use.value;
    if (index === 0) {
      this.use0 = use;
      (this as Writable<Instruction>).arg0 = value;
    } else if (index === 1) {
      this.use1 = use;
      (this as Writable<Instruction>).arg1 = value;
    } else (this.laterUses as Use[])[index - 2] = use as Use;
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
