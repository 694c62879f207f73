import { decodeFlat, type FlatInstruction, type FlatModule } from "../binary/flat.js";
import { TextContext } from "./context.js";
import { FriendlyNames } from "./friendly-names.js";
import { InstructionPrinter } from "./instruction-printer.js";

/** How `disassemble` lays out its text. */
export interface DisassembleOptions {
  /** Writes every id as its number, rather than as a name drawn from its `OpName`, type or value. */
  readonly rawIds?: boolean | undefined;
  /** Whether comments give the header. The default is true. */
  readonly header?: boolean | undefined;
  /** Whether opcodes line up in a column. The default is true. */
  readonly indent?: boolean | undefined;
}

const OPCODE_COLUMN: number = 15;

/**
 * Turns a binary of either byte order into assembly in spirv-dis's syntax. The module need not be valid: what the
 * grammar cannot spell is written as numbers. With `rawIds`, `assemble` and `preserveNumericIds` give back every
 * instruction's words.
 */
export function disassemble(bytes: Uint8Array, options: DisassembleOptions = {}): string {
  const { rawIds = false, header = true, indent = true } = options;
  const module = decodeFlat(bytes);
  let text = header ? printHeader(module) : "";
  printInstructions(module, rawIds, (_, result, body): void => {
    text += `${indent ? result.padStart(OPCODE_COLUMN) : result}${body}\n`;
  });
  return text;
}

/** Spells each instruction in turn, as `%id = ` or nothing, and the rest. */
export function printInstructions(
  module: FlatModule,
  rawIds: boolean,
  emit: (instruction: FlatInstruction, result: string, body: string) => void,
): void {
  const names = rawIds ? undefined : nameIds(module);
  const context = new TextContext();
  const printer = new InstructionPrinter(context, (id): string => names?.of(id) ?? String(id));
  for (const instruction of module.instructions) {
    const { result, body } = printer.print(instruction);
    emit(instruction, result, body);
    if (!body.startsWith("OpUnknown")) context.observe(instruction.opcode, instruction.operands);
  }
}

function nameIds({ instructions }: FlatModule): FriendlyNames {
  const context = new TextContext();
  const names = new FriendlyNames(context);
  for (const instruction of instructions) {
    context.observe(instruction.opcode, instruction.operands);
    names.observe(instruction);
  }
  return names;
}

function printHeader({ version, generator, idBound, schema }: FlatModule): string {
  return `; SPIR-V
; Version: ${(version >>> 16) & 0xff}.${(version >>> 8) & 0xff}
; Generator: ${generator >>> 16}; ${generator & 0xffff}
; Bound: ${idBound}
; Schema: ${schema}
`;
}
