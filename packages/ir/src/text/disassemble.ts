import { decodeFlat, type FlatInstruction, type FlatModule } from "../binary/flat.js";
import { structuredBlocks } from "./block-layout.js";
import { TextContext } from "./context.js";
import { FriendlyNames } from "./friendly-names.js";
import { InstructionPrinter } from "./instruction-printer.js";
import { addComments, addOffsets, indentBlocks, type Line, reorderBlocks } from "./listing.js";

/** How `disassemble` lays out its text. */
export interface DisassembleOptions {
  /** Writes every id as its number, rather than as a name drawn from its `OpName`, type or value. */
  readonly rawIds?: boolean | undefined;
  /** Whether comments give the header. The default is true. */
  readonly header?: boolean | undefined;
  /** Whether opcodes line up in a column. The default is true. */
  readonly indent?: boolean | undefined;
  /** Adds comments that title sections and functions, and that show decorations beside their targets. */
  readonly comments?: boolean | undefined;
  /** Adds each instruction's byte offset as a comment. */
  readonly offsets?: boolean | undefined;
  /** Indents blocks by the constructs that they are in. */
  readonly nestedIndent?: boolean | undefined;
  /** Lists blocks in the order of their constructs, rather than in that of the binary. */
  readonly reorderBlocks?: boolean | undefined;
}

const OPCODE_COLUMN: number = 15;
/** Comments line up here, or after a longer line at the next multiple of four. */
const COMMENT_COLUMN: number = 52;

/**
 * Turns a binary of either byte order into assembly in spirv-dis's syntax. The module need not be valid: what the
 * grammar cannot spell is written as numbers. With `rawIds`, `assemble` and `preserveNumericIds` give back every
 * instruction's words.
 */
export function disassemble(bytes: Uint8Array, options: DisassembleOptions = {}): string {
  const { rawIds = false, header = true, indent = true } = options;
  const module = decodeFlat(bytes);
  const lines: Line[] = [];
  const names = rawIds ? undefined : new FriendlyNames().read(module.instructions).byId;
  printInstructions(module, names, (instruction, result, body): unknown => lines.push({ instruction, result, body }));
  if (options.offsets) addOffsets(lines);
  if (options.comments) addComments(lines);
  for (const blocks of options.nestedIndent || options.reorderBlocks ? structuredBlocks(module.instructions) : []) {
    if (options.nestedIndent) indentBlocks(lines, blocks);
    if (options.reorderBlocks) reorderBlocks(lines, blocks);
  }
  const margin = indent ? OPCODE_COLUMN : 0;
  return (header ? printHeader(module) : "") + lines.map((line): string => printLine(line, margin)).join("");
}

function printLine({ result, body, remarks, heading }: Line, margin: number): string {
  const above = heading === undefined ? "" : `\n${heading && `${" ".repeat(margin)}; ${heading}\n`}`;
  const code = result.padStart(margin) + body;
  if (!remarks) return `${above}${code}\n`;
  return `${above}${code.padEnd(Math.max(COMMENT_COLUMN, (code.length + 5) & ~3))}; ${remarks.join(", ")}\n`;
}

/** Spells each instruction in turn, as `%id = ` or nothing, and the rest. An id without a name is its number. */
export function printInstructions(
  module: FlatModule,
  names: ReadonlyMap<number, string> | undefined,
  emit: (instruction: FlatInstruction, result: string, body: string) => void,
): void {
  const context = new TextContext();
  const printer = new InstructionPrinter(context, (id): string => names?.get(id) ?? String(id));
  for (const instruction of module.instructions) {
    const { result, body } = printer.print(instruction);
    emit(instruction, result, body);
    if (!body.startsWith("OpUnknown")) context.observe(instruction.opcode, instruction.operands);
  }
}

function printHeader({ version, generator, idBound, schema }: FlatModule): string {
  return `; SPIR-V
; Version: ${(version >>> 16) & 0xff}.${(version >>> 8) & 0xff}
; Generator: ${generator >>> 16}; ${generator & 0xffff}
; Bound: ${idBound}
; Schema: ${schema}
`;
}
