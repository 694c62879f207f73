// The aids to reading that `disassemble` can add to its lines.
import type { FlatInstruction } from "../binary/flat.js";
import { HEADER_WORDS } from "../binary/words.js";
import { Op } from "../grammar/generated/enums.js";
import { instructionInfo } from "../grammar/instructions.js";
import type { BlockSpan } from "./block-layout.js";

/** An instruction in a listing. */
export interface Line {
  readonly instruction: FlatInstruction;
  /** `%name = `, or nothing. */
  readonly result: string;
  body: string;
  /** The comment at its end, in parts. */
  remarks?: string[];
  /** It follows a blank line, and this comment unless that is empty. */
  heading?: string;
}

/** Deeper nesting is drawn as this deep, or the text would be quadratic in size. */
const DEEPEST: number = 128;

/** By the category of the instruction that begins the section. */
const SECTIONS: Readonly<Record<string, string>> = {
  Debug: "Debug Information",
  Annotation: "Annotations",
  "Type-Declaration": "Types, variables and constants",
};

function remark(line: Line, text: string): void {
  line.remarks ??= [];
  line.remarks.push(text);
}

export function addOffsets(lines: readonly Line[]): void {
  let words = HEADER_WORDS;
  for (const line of lines) {
    remark(line, `0x${(4 * words).toString(16).padStart(8, "0")}`);
    words += 1 + line.instruction.operands.length;
  }
}

/** Titles for sections and functions, the number of each id that has a name, and decorations beside their target. */
export function addComments(lines: readonly Line[]): void {
  const titled = new Set<string>();
  const decorations = new Map<string, string[]>();
  for (const line of lines) {
    const { opcode, operands } = line.instruction;
    const name = line.result.slice(0, -" = ".length);
    const section = SECTIONS[instructionInfo(opcode)?.category ?? ""];
    if (opcode === Op.Function) line.heading = `Function ${name.slice(1)}`;
    else if (section && !titled.has(section) && opcode !== Op.Line && opcode !== Op.NoLine) {
      line.heading = section;
      titled.add(section);
    }
    if (opcode === Op.Name) remark(line, `id %${operands[0]}`);
    const [, target, decoration] = /^OpDecorate (%\w+) (.+)/s.exec(line.body) ?? [];
    if (target && decoration) {
      if (!decorations.has(target)) decorations.set(target, []);
      // A string's line break would end the comment.
      decorations.get(target)?.push(decoration.replace(/[\r\n]/g, " "));
    }
    for (const text of decorations.get(name) ?? []) remark(line, text);
    decorations.delete(name);
  }
}

export function indentBlocks(lines: readonly Line[], blocks: readonly BlockSpan[]): void {
  for (const { start, end, depth } of blocks) {
    (lines[start] as Line).heading = "";
    for (let at = start; at < end; at++) {
      const line = lines[at] as Line;
      line.body = "  ".repeat(Math.min(depth, DEEPEST) + Number(at > start)) + line.body;
    }
  }
}

/** Puts the blocks of one function in the order given. */
export function reorderBlocks(lines: Line[], blocks: readonly BlockSpan[]): void {
  const first = (blocks[0] as BlockSpan).start;
  const moved = blocks.flatMap(({ start, end }): Line[] => lines.slice(start, end));
  for (const [at, line] of moved.entries()) lines[first + at] = line;
}
