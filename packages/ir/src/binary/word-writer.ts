import { SpirvError } from "../errors.js";
import type { Op } from "../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo, opName } from "../grammar/instructions.js";
import { type OperandStream, walkOperands } from "../grammar/operand-walk.js";
import { LIMITS } from "../limits.js";
import type { Use } from "../module/instruction.js";
import { NONE } from "../module/lists.js";

/** Anything that leads to an id as an operand does. */
export type Operand = Pick<Use, "value">;

/** A growing run of instructions. */
export class WordWriter implements OperandStream {
  /** Signed, so that none is boxed. A typed array would cost a small module more to make than to fill. */
  readonly words: number[] = [];
  private start: number = 0;
  private ids: readonly Operand[] = NONE;
  private literals: readonly number[] = NONE;
  private nextId: number = 0;
  private nextLiteral: number = 0;

  push(word: number): void {
    this.words.push(word | 0);
  }

  pushAll(words: readonly number[]): void {
    for (let i = 0; i < words.length; i++) this.push(words[i] as number);
  }

  begin(op: Op): void {
    this.start = this.words.length;
    this.push(op);
  }

  /** Completes the instruction that `begin` began. */
  end(): void {
    const count = this.words.length - this.start;
    const op = this.words[this.start] as number;
    if (count > LIMITS.instructionWords) throw new SpirvError("limit", `${opName(op)} would be over 65,535 words long`);
    this.words[this.start] = (count << 16) | op;
  }

  /** A whole instruction whose operands are all given as words. */
  instruction(op: Op, words: readonly number[]): void {
    this.begin(op);
    this.pushAll(words);
    this.end();
  }

  /** Interleaves an instruction's ids and literals as the grammar has them. */
  operands(op: Op, ids: readonly Operand[], literals: readonly number[]): void {
    const info = literals.length === 0 || ids.length === 0 ? undefined : (instructionInfo(op) as InstructionInfo);
    if (!info || info.idsComeFirst) {
      for (let i = 0; i < ids.length; i++) this.push((ids[i] as Operand).value.id);
      this.pushAll(literals);
      return;
    }
    this.ids = ids;
    this.literals = literals;
    this.nextId = 0;
    this.nextLiteral = 0;
    walkOperands(info.operands, this);
    if (this.hasId() || this.hasLiteral()) this.unknown(`operand of ${opName(op)}`);
  }

  hasId(): boolean {
    return this.nextId < this.ids.length;
  }

  hasLiteral(): boolean {
    return this.nextLiteral < this.literals.length;
  }

  takeId(): void {
    this.push((this.ids[this.nextId++] ?? this.unknown("id")).value.id);
  }

  takeLiteral(): number {
    const word = this.literals[this.nextLiteral++] ?? this.unknown("literal");
    this.push(word);
    return word;
  }

  unknown(what: string): never {
    throw new SpirvError("invalid", `an instruction does not follow the grammar: missing or unknown ${what}`);
  }
}
