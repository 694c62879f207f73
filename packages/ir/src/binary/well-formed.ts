import { type ErrorKind, SpirvError } from "../errors.js";
import { Op } from "../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo, opName, ownInfo } from "../grammar/instructions.js";
import { type OperandStream, walkOperands } from "../grammar/operand-walk.js";
import { OpClass } from "../opcodes/classes.js";
import { isOp } from "../opcodes/table.js";
import { Section, sectionOf } from "./sections.js";
import { HEADER_WORDS, instructionEnd } from "./words.js";

/**
 * Throws at the first fault that shows without knowing every opcode and enumerant: in the lengths of instructions, the
 * order of sections, the ends of blocks and functions, and the ids that known instructions define and use.
 */
export function checkWellFormed(words: Uint32Array): void {
  new Survey(words).run();
}

enum Definition {
  /** An unknown instruction has this number where a result would be. */
  Possible = 1,
  Certain,
}

class Survey implements OperandStream {
  private readonly words: Uint32Array;
  private readonly bound: number;
  private readonly definitions: (Definition | undefined)[];
  private op: Op = Op.Nop;
  private start: number = 0;
  private cursor: number = 0;
  private end: number = 0;
  private section: Section = Section.Capabilities;
  private memoryModels: number = 0;
  private isInFunction: boolean = false;
  /** Undefined after an unknown instruction, which may be a terminator. */
  private isInBlock: boolean | undefined = false;

  constructor(words: Uint32Array) {
    this.words = words;
    this.bound = words[3] as number;
    this.definitions = new Array(Math.min(this.bound, 4 * words.length));
  }

  run(): void {
    this.visitAll((info): void => {
      this.define(info);
      this.checkPlace();
    });
    this.start = this.words.length;
    if (this.isInFunction) this.fail("malformed", "the module is cut short in the middle of a function");
    if (this.memoryModels !== 1) this.fail("malformed", "the module needs exactly one OpMemoryModel");
    this.visitAll((info): void => info && this.checkUses(info));
  }

  hasId(): boolean {
    return this.cursor < this.end;
  }

  hasLiteral(): boolean {
    return this.cursor < this.end;
  }

  takeId(): void {
    const id = this.takeLiteral();
    if (!this.definitions[id]) this.fail("invalid", `${opName(this.op)} refers to undefined id %${id}`);
  }

  takeLiteral(): number {
    if (this.cursor >= this.end) this.fail("malformed", `${opName(this.op)} has too few operands`);
    return this.words[this.cursor++] as number;
  }

  private visitAll(visit: (info: InstructionInfo | undefined) => void): void {
    for (this.start = HEADER_WORDS; this.start < this.words.length; this.start = this.end) {
      this.end = instructionEnd(this.words, this.start);
      this.op = (this.words[this.start] as number) & 0xffff;
      this.cursor = this.start + 1;
      visit(instructionInfo(this.op));
    }
  }

  private define(info: InstructionInfo | undefined): void {
    const { definitions, bound } = this;
    if (info === undefined) {
      for (const id of this.words.subarray(this.cursor, Math.min(this.cursor + 2, this.end))) {
        if (id !== 0 && id < bound) definitions[id] ??= Definition.Possible;
      }
    } else if (info.hasResult) {
      if (info.hasType) this.takeLiteral();
      const id = this.takeLiteral();
      if (id === 0 || id >= bound) this.fail("invalid", `id %${id} is outside the bound ${bound}`);
      if (definitions[id] === Definition.Certain) this.fail("invalid", `id %${id} is defined twice`);
      definitions[id] = Definition.Certain;
    }
  }

  private checkPlace(): void {
    const { op } = this;
    if (ownInfo(op) === undefined) {
      if (this.isInBlock) this.isInBlock = undefined;
      return;
    }
    const section = sectionOf(op);
    if (section !== Section.Globals) {
      if (section < this.section || this.isInFunction) this.fail("invalid", `${opName(op)} is out of order`);
      this.section = section;
    }
    if (op === Op.MemoryModel) this.memoryModels++;
    else if (op === Op.Function) this.isInFunction = true;
    else if (op === Op.Label || op === Op.FunctionEnd || isOp(op, OpClass.Terminator)) this.checkBoundary();
    else if (this.isInBlock === undefined && op !== Op.Line && op !== Op.NoLine) this.isInBlock = true;
  }

  private checkBoundary(): void {
    const { op } = this;
    if (!this.isInFunction) this.fail("invalid", `${opName(op)} is outside any function`);
    if (this.isInBlock === !isOp(op, OpClass.Terminator)) {
      this.fail("invalid", `${opName(op)} ${this.isInBlock ? "follows a block with no terminator" : "is in no block"}`);
    }
    this.isInBlock = op === Op.Label;
    this.isInFunction = op !== Op.FunctionEnd;
  }

  /** Operands beyond the known ones are let be, since an extension may add some. */
  private checkUses({ hasType, hasResult, operands, leadingIds }: InstructionInfo): void {
    const { op } = this;
    if (hasType) this.takeId();
    if (hasResult) this.cursor++;
    // What the rest of these are depends on other instructions.
    const isIrregular = op === Op.Switch || op === Op.ExtInst || op === Op.ExtInstWithForwardRefsKHR;
    walkOperands(isIrregular ? operands.slice(0, leadingIds) : operands, this);
  }

  private fail(kind: ErrorKind, reason: string): never {
    throw new SpirvError(kind, reason, { wordOffset: this.start });
  }
}
