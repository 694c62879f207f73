import { SpirvError } from "../errors.js";
import type { Op } from "../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo, opName } from "../grammar/instructions.js";
import { writtenOp } from "../grammar/opcode-ranges.js";
import { type OperandStream, walkOperands } from "../grammar/operand-walk.js";
import { LIMITS } from "../limits.js";
import type { Instruction } from "../module/instruction.js";
import { NONE } from "../module/lists.js";

const FIRST_WORDS: number = 1 << 12;

/** Buffers of the first size that are done with: making one costs a small module more than filling it. */
const spares: Int32Array[] = [];

/** A growing run of instructions. */
export class WordWriter implements OperandStream {
  length: number = 0;
  private readonly first: Int32Array = spares.pop() ?? new Int32Array(FIRST_WORDS);
  private words: Int32Array = this.first;
  private start: number = 0;
  private ids: readonly Instruction[] = NONE;
  private literals: readonly number[] = NONE;
  private nextId: number = 0;
  private nextLiteral: number = 0;

  push(word: number): void {
    this.reserve(1)[this.length++] = word;
  }

  pushAll(given: readonly number[]): void {
    const count = given.length;
    const words = this.reserve(count);
    const { length } = this;
    for (let i = 0; i < count; i++) words[length + i] = given[i] as number;
    this.length = length + count;
  }

  begin(op: Op): void {
    this.start = this.length;
    this.push(op);
  }

  /** Completes the instruction that `begin` began. */
  end(): void {
    const { words, start } = this;
    const count = this.length - start;
    const op = words[start] as number;
    if (count > LIMITS.instructionWords) throw new SpirvError("limit", `${opName(op)} would be over 65,535 words long`);
    words[start] = (count << 16) | op;
  }

  /** A whole instruction whose operands are all given as words. */
  instruction(op: Op, words: readonly number[]): void {
    this.begin(op);
    this.pushAll(words);
    this.end();
  }

  /** Begins a core instruction with its result type and id. */
  beginCore({ op, type, id }: Instruction): void {
    const words = this.reserve(3);
    let at = this.length;
    this.start = at;
    words[at++] = writtenOp(op);
    if (type !== null) words[at++] = type.id;
    if (id !== 0) words[at++] = id;
    this.length = at;
  }

  /** Adds an instruction's own ids and literals. */
  operandsOf(inst: Instruction): void {
    const { op, argCount, literals } = inst;
    if (literals.length !== 0 && argCount !== 0 && !(instructionInfo(op) as InstructionInfo).idsComeFirst) {
      this.operands(op, inst.args(), literals);
      return;
    }
    const words = this.reserve(argCount);
    const { length } = this;
    for (let i = 0; i < argCount; i++) words[length + i] = inst.arg(i).id;
    this.length = length + argCount;
    if (literals.length !== 0) this.pushAll(literals);
  }

  /** Interleaves ids and literals as the grammar has them. */
  operands(op: Op, ids: readonly Instruction[], literals: readonly number[]): void {
    if (literals.length === 0 || ids.length === 0) {
      for (let i = 0; i < ids.length; i++) this.push((ids[i] as Instruction).id);
      this.pushAll(literals);
      return;
    }
    this.ids = ids;
    this.literals = literals;
    this.nextId = 0;
    this.nextLiteral = 0;
    const unknown = walkOperands((instructionInfo(op) as InstructionInfo).operands, this);
    if (unknown !== undefined || this.hasId() || this.hasLiteral()) this.unknown(unknown ?? `operand of ${opName(op)}`);
  }

  /** Copies the run to `at` in `binary`. The writer must not be used again. */
  finish(binary: Int32Array, at: number): void {
    if (this.length !== 0) binary.set(this.words.subarray(0, this.length), at);
    spares.push(this.first);
  }

  hasId(): boolean {
    return this.nextId < this.ids.length;
  }

  hasLiteral(): boolean {
    return this.nextLiteral < this.literals.length;
  }

  takeId(): void {
    this.push((this.ids[this.nextId++] ?? this.unknown("id")).id);
  }

  takeLiteral(): number {
    const word = this.literals[this.nextLiteral++] ?? this.unknown("literal");
    this.push(word);
    return word;
  }

  private unknown(what: string): never {
    throw new SpirvError("invalid", `an instruction does not follow the grammar: missing or unknown ${what}`);
  }

  /** The buffer, with room for `count` more words. */
  private reserve(count: number): Int32Array {
    const { words } = this;
    return this.length + count <= words.length ? words : this.grow(count);
  }

  private grow(count: number): Int32Array {
    const larger = new Int32Array(4 * (this.length + count));
    larger.set(this.words);
    this.words = larger;
    return larger;
  }
}
