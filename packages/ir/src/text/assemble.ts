import { WordWriter } from "../binary/word-writer.js";
import { HEADER_WORDS, MAGIC } from "../binary/words.js";
import { type Place, SpirvError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { IdTable } from "./id-table.js";
import { InstructionParser } from "./instruction-parser.js";
import { Lexer, placeAt, quote } from "./lexer.js";

/** How `assemble` fills in what the text leaves open. */
export interface AssembleOptions {
  /** The header's version word, such as 0x10300. By default that of a leading `; Version: 1.3` comment, else 1.6. */
  readonly version?: number | undefined;
  /** Gives `%N` the id N. Otherwise every id is numbered by its first mention. */
  readonly preserveNumericIds?: boolean | undefined;
  /** Whether each character stands for one byte, which a string then keeps: for a file that is not UTF-8. */
  readonly isByteString?: boolean | undefined;
}

const NEWEST_VERSION: number = 0x10600;
/** The generator word of a tool that has no registered number. */
const UNREGISTERED_GENERATOR: number = 0;

/**
 * Turns assembly in spirv-as's syntax into a little-endian binary. It checks the grammar and no rule beyond it, so it
 * can make invalid modules. Throws a `SpirvError` with the line and column.
 */
export function assemble(text: string, options: AssembleOptions = {}): Uint8Array {
  const body = new WordWriter();
  const { bound } = parse(text, options, (words): void => body.pushAll(words));
  const binary = new Int32Array(HEADER_WORDS + body.length);
  binary.set([MAGIC, options.version ?? declaredVersion(text), UNREGISTERED_GENERATOR, bound, 0]);
  body.finish(binary, HEADER_WORDS);
  return new Uint8Array(binary.buffer);
}

/** Restates an error found in `assemble(text, options)` in terms of the text: its lines, and its names for ids. */
export function locateInAssembly(error: SpirvError, text: string, options: AssembleOptions = {}): SpirvError {
  const map = new AssemblyMap(text, options);
  const place = error.place && "wordOffset" in error.place ? map.placeOf(error.place.wordOffset) : undefined;
  return new SpirvError(error.kind, map.withNames(error.reason), place);
}

/** Leads from the words and ids of `assemble(text, options)` back to the text. */
export class AssemblyMap {
  /** How the text spells each id, with its `%`. */
  readonly names: ReadonlyMap<number, string>;
  private readonly wordOffsets: number[] = [];
  private readonly textOffsets: number[] = [];

  constructor(
    private readonly text: string,
    options: AssembleOptions,
  ) {
    let start = HEADER_WORDS;
    const { byName } = parse(text, options, (words, offset): void => {
      this.wordOffsets.push(start);
      this.textOffsets.push(offset);
      start += words.length;
    });
    this.names = new Map(Array.from(byName, ([name, id]): [number, string] => [id, name]));
  }

  /** Where the instruction begins that has this word. The header has no place. */
  placeOf(wordOffset: number): Place | undefined {
    const offset = this.textOffsets[this.wordOffsets.findLastIndex((start): boolean => start <= wordOffset)];
    return offset === undefined ? undefined : placeAt(this.text, offset);
  }

  withNames(message: string): string {
    return message.replace(/%(\d+)\b/g, (raw, id: string): string => this.names.get(Number(id)) ?? raw);
  }
}

function parse(text: string, options: AssembleOptions, emit: (words: number[], offset: number) => void): IdTable {
  if (text.length > LIMITS.textBytes)
    throw new SpirvError("limit", `the text is larger than ${LIMITS.textBytes >> 20} MB`);
  const lexer = new Lexer(text);
  if (lexer.atOperand && !/^[!%]/.test(lexer.next.text)) {
    lexer.fail(lexer.next.offset, `not SPIR-V: expected an opcode or '%id =', found ${quote(lexer.next.text)}`);
  }
  const ids = new IdTable();
  if (options.preserveNumericIds) ids.reserveNumericIds(text);
  const parser = new InstructionParser(lexer, ids, options.isByteString ?? false);
  while (!lexer.atEnd) {
    const { offset } = lexer.next;
    emit(parser.parse(), offset);
  }
  return ids;
}

function declaredVersion(text: string): number {
  const comments = text.slice(0, new Lexer(text).next.offset);
  const minor = /;[ \t]*Version:[ \t]*1\.(\d{1,2})\b/.exec(comments)?.[1];
  return minor === undefined ? NEWEST_VERSION : 0x10000 | (Number(minor) << 8);
}
