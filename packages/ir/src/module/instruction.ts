import { isDebugOp } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import type { Annotation, Name } from "./annotations.js";
import type { Block } from "./block.js";
import type { SourceLocation } from "./debug.js";
import { appended, NONE, wordList } from "./lists.js";

/** One operand of `user`, and a link in the list of `value`'s uses. */
export class Use {
  readonly user: Instruction;
  value: Instruction;
  previous: Use | null = null;
  next: Use | null = null;

  constructor(user: Instruction, value: Instruction) {
    this.user = user;
    this.value = value;
    this.link();
  }

  /** Points this operand at another value. */
  set(value: Instruction): void {
    this.unlink();
    this.value = value;
    this.link();
    this.user.isEdited = true;
  }

  /** Debug instructions stay out of use lists, so that they never keep a value alive or block a pass. */
  private link(): void {
    if (isDebugOp(this.user.op)) return;
    const first = this.value.firstUse;
    this.next = first;
    if (first) first.previous = this;
    this.value.firstUse = this;
  }

  /** @internal */
  unlink(): void {
    const { previous, next, value } = this;
    if (previous) previous.next = next;
    else if (value.firstUse === this) value.firstUse = next;
    if (next) next.previous = previous;
    if (value.hasOneUse) value.isEdited = true;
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
  op: Op = Op.Nop;
  next: Instruction | null = null;
  /** The arguments with their links. Read it freely; change it only through the methods. */
  operands: readonly Use[] = NONE;
  /** Scratch space for one pass at a time: `slot` means something only while `mark` is that pass's `newMark()`. */
  mark: number = 0;
  /** The block that holds this, or null outside function bodies. */
  block: Block | null = null;
  /** The result type. It is not counted as a use. */
  type: Instruction | null = null;
  /** Shared between copies, so replaced and never changed in place. */
  decorations: readonly Annotation[] = NONE;
  firstUse: Use | null = null;
  /** The result id, or 0. */
  id: number = 0;
  slot: number = 0;
  /**
   * Set when the instruction is made or moved, gets other arguments, or is left with one use. The simplifier clears it,
   * and so need not look again at what has not changed.
   */
  isEdited: boolean = true;
  /** Shared between copies, so replaced and never changed in place. */
  literals: readonly number[] = NONE;
  previous: Instruction | null = null;
  removed: boolean = false;

  location: SourceLocation | null = null;
  /** The first in a ring of debug records, such as `DebugValue`, that take effect just before this instruction. */
  records: Instruction | null = null;
  names: Name | null = null;
  /** What took this instruction's place, for the debug instructions that still refer to it. */
  replacement: Instruction | null = null;
  /** Where this was in the binary that it was read from, or 0. */
  wordOffset: number = 0;

  constructor(op: Op, id: number, type: Instruction | null, literals: readonly number[]) {
    this.op = op;
    this.id = id;
    this.type = type;
    if (literals !== NONE) this.literals = wordList(literals);
  }

  get argCount(): number {
    return this.operands.length;
  }

  /** The argument at `index`, which must exist. */
  arg(index: number): Instruction {
    return (this.operands[index] as Use).value;
  }

  /** A copy of the argument list. */
  args(): Instruction[] {
    const { operands } = this;
    const args: Instruction[] = [];
    for (let i = 0; i < operands.length; i++) args.push((operands[i] as Use).value);
    return args;
  }

  /** The literal word at `index`, which must exist. */
  literal(index: number): number {
    return this.literals[index] as number;
  }

  /** The result type of an instruction that has one. */
  get valueType(): Instruction {
    return this.type as Instruction;
  }

  setArg(index: number, value: Instruction): void {
    (this.operands[index] as Use).set(value);
  }

  addArg(value: Instruction): void {
    this.operands = appended(this.operands, new Use(this, value));
  }

  /** Removes an argument in constant time by moving the last one into its place. */
  swapRemoveArg(index: number): void {
    const operands = this.operands as Use[];
    (operands[index] as Use).unlink();
    const last = operands.pop() as Use;
    if (index < operands.length) operands[index] = last;
  }

  setArgs(values: readonly Instruction[], count: number = values.length): void {
    this.unlinkOperands();
    this.isEdited = true;
    const first = count > 0 ? new Use(this, values[0] as Instruction) : null;
    const second = count > 1 ? new Use(this, values[1] as Instruction) : null;
    // Array literals, because they get no spare room and no holes.
    if (!first || !second) this.operands = first ? [first] : NONE;
    else if (count === 2) this.operands = [first, second];
    else {
      this.operands = [first, second, new Use(this, values[2] as Instruction)];
      for (let i = 3; i < count; i++) this.addArg(values[i] as Instruction);
    }
  }

  /** Makes this another operation in place, with the same id, type, uses and decorations. */
  rewrite(op: Op, args: readonly Instruction[], literals: readonly number[] = NONE): void {
    this.op = op;
    this.setArgs(args);
    this.literals = wordList(literals);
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
    for (let use = this.firstUse; use; use = use.next) users.push(use.user);
    return users;
  }

  /** Sends every use, debug uses included, to `value`, and removes this. */
  replaceWith(value: Instruction): void {
    if (value === this) throw new Error(`%${this.id} cannot replace itself`);
    while (this.firstUse) this.firstUse.set(value);
    this.replacement = value;
    this.remove();
  }

  /** Deletes this with its names and decorations. Whatever still uses it must be deleted too. */
  remove(): void {
    this.block?.detach(this);
    this.unlinkOperands();
    this.removed = true;
  }

  private unlinkOperands(): void {
    const { operands } = this;
    for (let i = 0; i < operands.length; i++) (operands[i] as Use).unlink();
  }
}

/** Follows replacements to the instruction that stands for `value` now, or to null if it is gone. */
export function surviving(value: Instruction): Instruction | null {
  let last = value;
  while (last.replacement) last = last.replacement;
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
