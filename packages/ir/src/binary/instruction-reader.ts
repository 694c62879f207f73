import { type ErrorKind, SpirvError } from "../errors.js";
import { isDebugOp, isNonSemanticSet, SET_SIZE } from "../grammar/extended-sets.js";
import { Op } from "../grammar/generated/enums.js";
import { grammar, OWN_GRAMMAR } from "../grammar/grammar.js";
import { type InstructionInfo, instructionInfo, opName, ownInfo } from "../grammar/instructions.js";
import { Form, type OperandSpec } from "../grammar/operand-kinds.js";
import { type OperandStream, walkOperands } from "../grammar/operand-walk.js";
import type { Annotation } from "../module/annotations.js";
import { Instruction } from "../module/instruction.js";
import type { Writable } from "../module/lists.js";
import { NONE, wordList } from "../module/lists.js";
import type { Module } from "../module/module.js";
import type { UseTable } from "../module/use-table.js";
import { wordsToString } from "../strings.js";
import { failOnUnknown, failOnUnsupported } from "./newer.js";
import { HEADER_WORDS, instructionEnd } from "./words.js";

/** A little more than most modules need, so that the table of operands seldom grows while one is read. */
const SLOTS_PER_WORD: number = 0.4;

/**
 * A cursor over a binary that turns words into instructions and ids into their definitions.
 *
 * An id that is used before it is defined gets a blank instruction at once, which its definition later fills in.
 */
export class InstructionReader implements OperandStream {
  /** The first opcode of the set that each import stands for. */
  readonly setBases = new Map<Instruction, number>();
  /** The current instruction's opcode and offset. */
  op: Op = Op.Nop;
  start: number = 0;
  /** Whether the result of the last `read` had been referred to before. */
  wasExpected: boolean = false;
  /** How many decorations have been copied from groups. */
  groupedDecorations: number = 0;
  /** The decorations that came from groups, by target. */
  readonly fromGroups = new Map<Instruction, Annotation[]>();
  /** The operands that were read last. Each list is reused, and may be longer than its count. */
  readonly args: Instruction[] = NONE.slice();
  argCount: number = 0;
  readonly literals: number[] = NONE.slice();
  literalCount: number = 0;

  private readonly words: Uint32Array;
  private readonly bound: number;
  private readonly uses: UseTable;
  private readonly definitions: (Instruction | undefined)[];
  private readonly expected: Instruction[] = NONE.slice();
  private cursor: number = 0;
  private end: number = HEADER_WORDS;

  constructor(words: Uint32Array, { idBound: bound, uses }: Module) {
    this.words = words;
    this.bound = bound;
    this.uses = uses;
    uses.reserve(Math.floor(words.length * SLOTS_PER_WORD));
    // A small file that claims a huge bound must not cost a huge table.
    this.definitions = new Array(Math.min(bound, 4 * words.length));
  }

  /** Moves to the next instruction, if there is one. */
  advance(): boolean {
    if (this.end >= this.words.length) {
      this.start = this.words.length;
      return false;
    }
    this.seek(this.end);
    return true;
  }

  seek(start: number): void {
    this.start = start;
    this.end = instructionEnd(this.words, start);
    this.op = (this.words[start] as number) & 0xffff;
    this.cursor = start + 1;
  }

  get hasMore(): boolean {
    return this.cursor < this.end;
  }

  word(): number {
    if (this.cursor >= this.end) this.failShort();
    return this.words[this.cursor++] as number;
  }

  /** The current instruction's remaining words. */
  rest(): readonly number[] {
    this.literalCount = 0;
    while (this.cursor < this.end) this.takeLiteral();
    return this.literals.slice(0, this.literalCount);
  }

  finish(): void {
    if (this.cursor < this.end) failOnUnknown(this.words, this.start, `${opName(this.op)} has too many operands`);
  }

  /** Reads an id that is used. */
  reference(): Instruction {
    if (this.cursor >= this.end) this.failShort();
    const id = this.words[this.cursor++] as number;
    return this.definitions[id] ?? this.expect(id);
  }

  /** Reads the whole current instruction. */
  read(): Instruction {
    let { op } = this;
    let info = instructionInfo(op) ?? this.unknown(`opcode ${op}`);
    const type = info.hasType ? this.reference() : null;
    const id = info.hasResult ? this.word() : 0;
    if (op === Op.ExtInst || op === Op.ExtInstWithForwardRefsKHR) {
      op = this.extendedOp();
      info = instructionInfo(op) as InstructionInfo;
    }
    this.readOperands(info);
    const inst = info.hasResult ? this.define(id, op) : this.blank(op, 0);
    inst.type = type;
    inst.wordOffset = this.start;
    if (this.literalCount !== 0) inst.literals = wordList(this.literals, 0, this.literalCount);
    if (this.argCount !== 0) inst.setArgs(this.args, this.argCount);
    return inst;
  }

  /** Reads the operands after the result id into `args` and `literals`. */
  readOperands({ leadingIds, tail, tailIsOptional, repeated }: InstructionInfo): void {
    const { args, end } = this;
    for (let i = 0; i < leadingIds; i++) args[i] = this.reference();
    this.argCount = leadingIds;
    this.literalCount = 0;
    if (this.cursor === end && tailIsOptional) return;
    if (repeated === Form.Id) while (this.cursor < end) this.takeId();
    else if (repeated === Form.Word) while (this.cursor < end) this.takeLiteral();
    else this.walk(tail);
    this.finish();
  }

  /** Adds the next operands to `args` and `literals`. */
  walk(operands: readonly OperandSpec[]): void {
    const unknown = walkOperands(operands, this);
    if (unknown !== undefined) this.unknown(unknown);
  }

  /** An instruction that has only its opcode and id so far. */
  blank(op: Op, id: number): Instruction {
    return new Instruction(this.uses, op, id, null, NONE);
  }

  /** Makes `id`, which is defined here, an instruction of opcode `op`. */
  define(id: number, op: Op): Instruction {
    if (id === 0 || id >= this.bound) this.fail("invalid", `id %${id} is outside the bound ${this.bound}`);
    let inst = this.definitions[id];
    this.wasExpected = inst !== undefined;
    if (inst === undefined) {
      inst = this.blank(op, id);
      this.definitions[id] = inst;
    } else if (inst.op === Op.Nop) (inst as Writable<Instruction>).op = op;
    else this.fail("invalid", `id %${id} is defined twice`);
    inst.wordOffset = this.start;
    return inst;
  }

  /** Makes later references to `duplicate` lead to `original`. */
  alias(duplicate: Instruction, original: Instruction): void {
    this.definitions[duplicate.id] = original;
    duplicate.remove();
  }

  checkAllDefined(): void {
    const missing = this.expected.find((inst: Instruction): boolean => inst.op === Op.Nop);
    if (missing === undefined) return;
    this.seek(missing.wordOffset);
    this.fail("invalid", `${opName(this.op)} refers to undefined id %${missing.id}`);
  }

  fail(kind: ErrorKind, reason: string): never {
    throw new SpirvError(kind, reason, { wordOffset: this.start });
  }

  /** Stops at a limit as soon as it is passed, so that input far past it costs no more. */
  expectAtMost(count: number, limit: number, what: string): void {
    if (count > limit) this.fail("limit", `there are more ${what} than the limit of ${limit}`);
  }

  hasId(): boolean {
    return this.cursor < this.end;
  }

  hasLiteral(): boolean {
    return this.cursor < this.end;
  }

  takeId(): void {
    this.args[this.argCount++] = this.reference();
  }

  takeLiteral(): number {
    const word = this.word();
    this.literals[this.literalCount++] = word;
    return word;
  }

  unknown(what: string): never {
    failOnUnknown(this.words, this.start, `unknown ${what}`);
  }

  /** Stops at what is in the grammar, but cannot be represented. */
  unsupported(reason: string): never {
    failOnUnsupported(this.words, this.start, reason);
  }

  private expect(id: number): Instruction {
    if (id === 0 || id >= this.bound) {
      this.fail("invalid", `${opName(this.op)} refers to undefined id %${id}, outside the bound ${this.bound}`);
    }
    const blank = this.blank(Op.Nop, id);
    blank.wordOffset = this.start;
    this.definitions[id] = blank;
    this.expected.push(blank);
    return blank;
  }

  private failShort(): never {
    this.fail("malformed", `${opName(this.op)} has too few operands`);
  }

  /** Takes the set and number of an extended instruction, unless it is non-semantic and not in the grammar. */
  private extendedOp(): Op {
    const set = this.reference();
    const number = this.word();
    const base = this.setBases.get(set);
    if (base !== undefined && number < SET_SIZE && hasOwnOpcode(base + number)) return base + number;
    if (set.op !== Op.ExtInstImport) this.fail("invalid", `%${set.id} is not an imported instruction set`);
    // All operands of a non-semantic instruction are ids, so it can be kept without being known.
    const name = wordsToString(set.literals);
    if (!isNonSemanticSet(name)) this.unknown(`instruction ${number} of ${name}`);
    this.cursor -= 2;
    return this.op;
  }
}

/** A debug opcode holds its operands weakly, which is right only where its meaning is known. */
function hasOwnOpcode(op: Op): boolean {
  return (grammar !== OWN_GRAMMAR && isDebugOp(op) ? ownInfo(op) : instructionInfo(op)) !== undefined;
}
