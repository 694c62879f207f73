import type { FlatInstruction } from "../binary/flat.js";
import { Op } from "../grammar/generated/enums.js";
import { instructionInfo } from "../grammar/instructions.js";
import { type Enumerant, Form, type OperandKind, type OperandSpec } from "../grammar/operand-kinds.js";
import { stringToWords, wordsToString } from "../strings.js";
import { extendedInfo, isExtInst, type TextContext } from "./context.js";
import { floatSyntax, type NumberSyntax } from "./numbers.js";
import { enumerantsOfMask } from "./vocabulary.js";

/** spirv-as knows the instructions of these sets by number only. */
const NUMBERED_SETS: readonly string[] = ["NonSemantic.DebugPrintf", "NonSemantic.DebugBreak"];

/** An instruction's text, cut where listings align it. */
export interface PrintedInstruction {
  /** `%name = `, or nothing. */
  readonly result: string;
  readonly body: string;
}

/**
 * Spells instructions by the grammar and loses no word: from the first one that the grammar cannot spell, operands are
 * written as `!N`. Each method that spells an operand says whether it could.
 */
export class InstructionPrinter {
  private op: Op = Op.Nop;
  private words: Uint32Array = new Uint32Array();
  private at: number = 0;
  private parts: string[] = [];

  constructor(
    private readonly context: TextContext,
    private readonly nameOf: (id: number) => string,
  ) {}

  print({ opcode, operands }: FlatInstruction): PrintedInstruction {
    const info = instructionInfo(opcode);
    if (info && operands.length >= Number(info.hasType) + Number(info.hasResult)) {
      this.op = opcode;
      this.words = operands;
      this.at = 0;
      this.parts = [info.names[0] as string];
      if (info.hasType) this.id();
      const result = info.hasResult ? `%${this.nameOf(operands[this.at++] as number)} = ` : "";
      const followsGrammar = isExtInst(opcode) ? this.extendedOperands() : this.operandList(info.operands);
      // Neither a missing operand nor a surplus one can be written after an opcode's name.
      if (followsGrammar !== this.hasWord) {
        for (const word of operands.subarray(this.at)) this.parts.push(`!${word}`);
        return { result, body: this.parts.join(" ") };
      }
    }
    return { result: "", body: [`OpUnknown(${opcode}, ${operands.length + 1})`, ...operands].join(" ") };
  }

  private get hasWord(): boolean {
    return this.at < this.words.length;
  }

  private emit(text: string | undefined, wordCount: number = 1): boolean {
    if (text === undefined || this.at + wordCount > this.words.length) return false;
    this.parts.push(text);
    this.at += wordCount;
    return true;
  }

  private id(): boolean {
    return this.hasWord && this.emit(`%${this.nameOf(this.words[this.at] as number)}`);
  }

  private extendedOperands(): boolean {
    const set = this.context.sets.get(this.words[this.at] ?? 0);
    if (!set || !this.id() || !this.hasWord) return false;
    const number = this.words[this.at] as number;
    const info = NUMBERED_SETS.includes(set.name) ? undefined : extendedInfo(set, number);
    if (!info && !set.name.startsWith("NonSemantic.")) return false;
    this.emit(info?.names[0] ?? String(number));
    if (info) return this.operandList(info.operands);
    while (this.id());
    return true;
  }

  private operandList(specs: readonly OperandSpec[]): boolean {
    for (const { kind, quantifier } of specs) {
      if (quantifier !== "" && !this.hasWord) continue;
      do {
        if (!this.hasWord || !this.operand(kind)) return false;
      } while (quantifier === "*" && this.hasWord);
    }
    return true;
  }

  private operand(kind: OperandKind): boolean {
    const word = this.words[this.at] as number;
    switch (kind.form) {
      case Form.Id:
        return this.id();
      case Form.Word:
        if (this.op === Op.Switch) return this.number(this.context.numbers.get(this.words[0] as number));
        return kind.name === "LiteralFloat" ? this.number(floatSyntax(32)) : this.emit(String(word));
      case Form.String:
        return this.string();
      case Form.TypedNumber:
        return this.number(this.context.numbers.get(this.words[0] as number));
      case Form.Value: {
        const enumerant = kind.enumerants.get(word);
        return this.enumerants(enumerant && [enumerant]);
      }
      case Form.Mask:
        return this.enumerants(enumerantsOfMask(kind, word));
      case Form.Opcode: {
        const info = word <= 0xffff && word !== Op.SpecConstantOp ? instructionInfo(word) : undefined;
        return info !== undefined && this.emit(info.names[0]?.slice(2)) && this.operandList(info.operands);
      }
      case Form.Pair:
        return this.operandList(kind.parts);
    }
  }

  private number(syntax: NumberSyntax | undefined): boolean {
    if (!syntax) return false;
    return this.emit(syntax.print(this.words.subarray(this.at, this.at + syntax.wordCount)), syntax.wordCount);
  }

  private string(): boolean {
    const text = wordsToString(this.words, this.at);
    const packed = stringToWords(text);
    const isExact = packed.every((word, index): boolean => word === this.words[this.at + index]);
    return isExact && this.emit(`"${text.replace(/["\\]/g, "\\$&")}"`, packed.length);
  }

  private enumerants(enumerants: readonly Enumerant[] | undefined): boolean {
    if (!enumerants) return false;
    this.emit(enumerants.map(({ names }): string | undefined => names[0]).join("|"));
    return enumerants.every(({ parameters }): boolean => this.operandList(parameters));
  }
}
