import { type CheckResult, check } from "@spirvana/interp";
import type { FloatMode } from "@spirvana/passes";
import { list, type Names, textOf } from "./listing.js";
import { sourceFilesOf } from "./origins.js";

/** Code, and those of its lines that no run has shown, counted from 1. */
export interface Covered {
  readonly text: string;
  readonly unreached: readonly number[];
}

/** A verdict, and what it rests on in the input. */
export interface Verdict extends Pick<CheckResult, "verdict" | "message"> {
  readonly instructions: Covered;
  /** Of the file that gave most of the code, if the text is at hand. */
  readonly source: Covered | undefined;
}

export interface Subject {
  readonly reference: Uint8Array;
  readonly output: Uint8Array;
  readonly names: Names;
  readonly glsl: string | undefined;
}

export function checkRun({ reference, output, names, glsl }: Subject, float: FloatMode): Verdict {
  const { verdict, message, coverage } = check(reference, output, { float });
  // A search that found a difference stopped there, so what it had not reached means nothing.
  const gaps = verdict === "different" ? [] : coverage.before.gaps;
  const blocks = new Set(gaps.map(({ block }): number => block));
  const lines = list(reference, names).filter(({ functionId }): boolean => functionId !== 0);
  const share = (file: string): number => lines.filter(({ source }): boolean => source?.file === file).length;
  const [file, text] = [...sourceFilesOf(reference, glsl)].sort(([a], [b]): number => share(b) - share(a))[0] ?? [];
  const inSource = gaps.flatMap((gap) => gap.lines).flatMap((at): number | [] => (at.file === file ? at.line : []));
  return {
    verdict,
    message,
    instructions: {
      text: textOf(lines),
      unreached: lines.flatMap(({ blockId }, index): number | [] => (blocks.has(blockId) ? index + 1 : [])),
    },
    source: text === undefined ? undefined : { text, unreached: inSource },
  };
}
