import { f32, i32 } from "@spirvana/numeric";
import { Op } from "../grammar/generated/enums.js";
import { type InstructionInfo, instructionInfo, opName } from "../grammar/instructions.js";
import { type Enumerant, Form, type OperandKind, type OperandSpec } from "../grammar/operand-kinds.js";
import { LIMITS } from "../limits.js";
import { bytesToWords, stringToWords } from "../strings.js";
import { extendedInfo, isExtInst, TextContext } from "./context.js";
import type { IdTable } from "./id-table.js";
import { type Lexer, quote, type Token } from "./lexer.js";
import { enumerantNamed, enumerantsOfMask, instructionNamed } from "./vocabulary.js";

const parseWord = (text: string): number | undefined => i32.parse(text, false);

/**
 * Parses one instruction at a time, led by the grammar. An operand `!N` is the word N, and sets the grammar aside for
 * the rest of its instruction; `OpUnknown(OPCODE, WORD_COUNT)` or a leading `!N` does so for all of it.
 */
export class InstructionParser {
  private readonly context: TextContext = new TextContext();
  private op: Op = Op.Nop;
  private operands: number[] = [];
  private isRaw: boolean = false;

  constructor(
    private readonly lexer: Lexer,
    private readonly ids: IdTable,
    private readonly isByteString: boolean,
  ) {}

  /** The words of the next instruction. */
  parse(): number[] {
    const { lexer } = this;
    const start = lexer.next.offset;
    this.operands = [];
    this.isRaw = false;
    if (lexer.next.text[0] === "!") {
      this.rawOperands();
      return this.operands;
    }
    const result = lexer.atResult ? lexer.take() : undefined;
    if (result) lexer.take();
    else if (lexer.next.text === "OpUnknown") return this.unknownInstruction();
    this.knownInstruction(result);
    const count = this.operands.length + 1;
    if (count > LIMITS.instructionWords) lexer.fail(start, "this instruction is over 65,535 words long", "limit");
    this.context.observe(this.op, this.operands);
    return [(count << 16) | this.op, ...this.operands];
  }

  private knownInstruction(result: Token | undefined): void {
    const { lexer } = this;
    if (!lexer.atOpcode) lexer.expected(result ? "an opcode" : "an opcode or '%id ='");
    const { text, offset } = lexer.take();
    this.op = instructionNamed(text) ?? lexer.fail(offset, `unknown opcode ${quote(text)}`);
    const info = instructionInfo(this.op) as InstructionInfo;
    if (info.hasResult && !result) lexer.fail(offset, `expected '%id =' before ${text}, which has a result`);
    if (result && !info.hasResult) lexer.fail(result.offset, `${text} has no result to name`);
    if (info.hasType && !this.tookRawWord()) this.id("a result type");
    if (result) this.operands.push(this.ids.numberOf(result.text) ?? lexer.fail(result.offset, "an id needs a name"));
    if (isExtInst(this.op)) this.extendedOperands();
    else this.operandList(info.operands);
    if (this.isRaw) this.rawOperands();
    if (lexer.atOperand && lexer.next.text[0] !== "!") lexer.expected(`the end of ${opName(this.op)}`);
  }

  private unknownInstruction(): number[] {
    const { lexer } = this;
    const { offset } = lexer.take();
    const mark = (wanted: string): boolean =>
      lexer.operand(`'${wanted}'`, (text): true | undefined => text === wanted || undefined);
    const halfWord = (what: string): number =>
      lexer.operand(what, (text): number | undefined =>
        (parseWord(text) ?? 0) > 0xffff ? undefined : parseWord(text),
      );
    mark("(");
    const opcode = halfWord("a 16-bit opcode");
    mark(",");
    const count = halfWord("a 16-bit word count");
    mark(")");
    this.operands.push((count << 16) | opcode);
    while (this.operands.length < count) this.rawOperand();
    if (this.operands.length !== count) lexer.fail(offset, `this instruction does not have ${count} words`);
    return this.operands;
  }

  private extendedOperands(): void {
    const { lexer } = this;
    if (this.tookRawWord()) return;
    const { offset } = lexer.next;
    const set = this.context.sets.get(this.id("an imported instruction set"));
    if (!set) {
      lexer.fail(offset, "expected the result of an earlier OpExtInstImport");
      return;
    }
    if (this.tookRawWord()) return;
    const number = lexer.operand(
      `an instruction of ${quote(set.name)}`,
      (text): number | undefined =>
        parseWord(text) ?? (set.base === undefined ? undefined : instructionNamed(text, set.base)),
    );
    this.operands.push(number);
    const info = extendedInfo(set, number);
    if (info) this.operandList(info.operands);
    else while (lexer.atOperand && !this.tookRawWord()) this.id("an id");
  }

  private operandList(specs: readonly OperandSpec[]): void {
    for (const { kind, quantifier } of specs) {
      if (quantifier === "*") while (this.lexer.atOperand && !this.isRaw) this.operand(kind);
      else if (quantifier === "" || this.lexer.atOperand) this.operand(kind);
    }
  }

  private operand(kind: OperandKind): void {
    if (this.tookRawWord()) return;
    switch (kind.form) {
      case Form.Id:
        this.id("an id");
        break;
      case Form.Word:
        if (this.op === Op.Switch) this.typedNumber("selector");
        else if (kind.name === "LiteralFloat")
          this.word("a 32-bit float", (text): number | undefined => f32.parse(text));
        else this.word("an unsigned 32-bit integer", parseWord);
        break;
      case Form.String:
        this.string();
        break;
      case Form.TypedNumber:
        this.typedNumber("result");
        break;
      case Form.Value:
      case Form.Mask:
        for (const { parameters } of this.enumerants(kind)) this.operandList(parameters);
        break;
      case Form.Opcode: {
        const op = this.word("an opcode without its 'Op'", (text): number | undefined =>
          text === "SpecConstantOp" ? undefined : instructionNamed(`Op${text}`),
        );
        this.operandList((instructionInfo(op) as InstructionInfo).operands);
        break;
      }
      case Form.Pair:
        this.operandList(kind.parts);
        break;
    }
  }

  private word(what: string, convert: (text: string) => number | undefined): number {
    const word = this.lexer.operand(what, convert);
    this.operands.push(word);
    return word;
  }

  private id(what: string): number {
    return this.word(what, (text): number | undefined => this.ids.numberOf(text));
  }

  private string(): void {
    const { lexer } = this;
    const { offset } = lexer.next;
    const content = lexer.operand("a quoted string", (text): string | undefined => lexer.unquote(text));
    if (content.includes("\0")) lexer.fail(offset, "a string cannot hold a null character");
    if (content.length > 4 * LIMITS.instructionWords)
      lexer.fail(offset, "this string is over 65,535 words long", "limit");
    const words = this.isByteString
      ? bytesToWords(Uint8Array.from(content, (byte): number => byte.charCodeAt(0)))
      : stringToWords(content);
    for (const word of words) this.operands.push(word);
  }

  /** The first operand gives the type: it is a constant's result type, or a switch's selector. */
  private typedNumber(owner: string): void {
    const syntax =
      this.context.numbers.get(this.operands[0] as number) ??
      this.lexer.fail(this.lexer.next.offset, `the ${owner} needs an integer or float type, defined before this point`);
    this.operands.push(...this.lexer.operand(syntax.description, syntax.parse));
  }

  private enumerants(kind: OperandKind): readonly Enumerant[] {
    const isMask = kind.form === Form.Mask;
    const word = this.word(`a name of kind ${kind.name}`, (text): number | undefined => {
      let value = 0;
      for (const name of isMask ? text.split("|") : [text]) {
        const enumerant = enumerantNamed(kind, name);
        if (!enumerant) return undefined;
        value |= enumerant.value;
      }
      return value >>> 0;
    });
    return isMask ? (enumerantsOfMask(kind, word) ?? []) : [kind.enumerants.get(word) as Enumerant];
  }

  /** Takes a `!N` if one is next, and says whether the grammar has been set aside. */
  private tookRawWord(): boolean {
    if (!this.isRaw && this.lexer.next.text[0] === "!") {
      this.rawOperand();
      this.isRaw = true;
    }
    return this.isRaw;
  }

  private rawOperands(): void {
    while (this.lexer.atOperand) this.rawOperand();
  }

  private rawOperand(): void {
    if (this.lexer.next.text[0] === '"') {
      this.string();
      return;
    }
    this.word("an id, a 32-bit number or a string", (text): number | undefined =>
      text[0] === "!"
        ? parseWord(text.slice(1))
        : (this.ids.numberOf(text) ??
          i32.parse(text, text[0] === "-") ??
          (/[.ep]/i.test(text) ? f32.parse(text) : undefined)),
    );
  }
}
