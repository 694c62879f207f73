import { decodeFlat, type FlatModule, Op } from "@spirvana/ir";
import { printInstructions, SourceLines, wordsToString } from "@spirvana/ir/internal";
import type { SourceLine } from "@spirvana/validate";

/** What to call ids, without the `%`. */
export type Names = ReadonlyMap<number, string>;

/** Two states of a module, and the one function of interest if not all are. */
export interface Comparison {
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  readonly names: Names;
  readonly functionId: number | undefined;
}

/** An instruction, on one line. */
export interface Line {
  readonly text: string;
  readonly op: Op;
  /** The id of its function, or 0. */
  readonly functionId: number;
  /** The id of its block, or 0. */
  readonly blockId: number;
  readonly source: SourceLine | undefined;
}

const MARKERS: ReadonlySet<Op> = new Set([
  Op.Line,
  Op.NoLine,
  Op.DebugLine,
  Op.DebugNoLine,
  Op.DebugScope,
  Op.DebugNoScope,
]);

/** Whether an instruction only says where the next ones came from. The writer makes these anew each time. */
export function isMarker(op: Op): boolean {
  return MARKERS.has(op);
}

/** A module's instructions without the markers, or only those of one function. */
export function list(binary: Uint8Array, names: Names, only?: number): Line[] {
  const module = decodeFlat(binary);
  const sources = new SourceLines();
  const lines: Line[] = [];
  let [functionId, blockId] = [0, 0];
  printInstructions(module, withWritersIds(module, names), (instruction, result, body): void => {
    const op = sources.follow(instruction);
    if (op === Op.Function) functionId = instruction.operands[1] as number;
    if (op === Op.Label) blockId = instruction.operands[0] as number;
    if (op === Op.FunctionEnd) blockId = 0;
    if (!isMarker(op) && functionId === (only ?? functionId)) {
      // A string of several lines is a whole source file, as a rule.
      lines.push({ text: result + body.replace(/[\r\n].*/s, '…"'), op, functionId, blockId, source: sources.current });
    }
    if (op === Op.FunctionEnd) functionId = 0;
  });
  return lines;
}

export function textOf(lines: readonly Line[]): string {
  return lines.map(({ text }): string => `${text}\n`).join("");
}

/** The writer adds these where they are lacking, under ids that differ from one step to the next. */
function withWritersIds({ instructions }: FlatModule, names: Names): Names {
  const all = new Map(names);
  const sources = new SourceLines();
  for (const instruction of instructions) {
    const { operands } = instruction;
    const op = sources.follow(instruction);
    if (op === Op.Function) break;
    if (op === Op.ExtInstImport) all.set(operands[0] as number, shortName(wordsToString(operands, 1)));
    if (op === Op.DebugInfoNone) all.set(operands[1] as number, "no_info");
  }
  return all;
}

function shortName(set: string): string {
  return set.replace(/^NonSemantic\.|\.std\b.*/g, "").replace(/\W/g, "_");
}
