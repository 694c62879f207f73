import { decodeFlat } from "@spirvana/ir";
import { isDebugOp, SourceLines } from "@spirvana/ir/internal";
import type { SourceLine } from "@spirvana/validate";
import { type Comparison, type Line, list, textOf } from "./listing.js";

/** A module's instructions, and the source that they came from. */
export interface Origins {
  /** The text of each file, by its name. */
  readonly files: ReadonlyMap<string, string>;
  readonly instructions: string;
  /** For each line of `instructions`. */
  readonly sources: readonly (SourceLine | undefined)[];
  /** The lines that gave the input code, and give none any more. */
  readonly gone: readonly SourceLine[];
}

/** What glslang puts before the text for SPIR-V 1.0. */
const PREAMBLE = /^(\/\/ OpModuleProcessed .*\n)+#line 1\n/;

/** The text of each file, by its name. GLSL that was compiled here has no name, and the module lacks its text. */
export function sourceFilesOf(binary: Uint8Array, glsl: string | undefined): Map<string, string> {
  if (glsl !== undefined) return new Map([["", glsl]]);
  const carried = new SourceLines();
  for (const instruction of decodeFlat(binary).instructions) carried.follow(instruction);
  return new Map(Array.from(carried.texts, ([name, text]): [string, string] => [name, text.replace(PREAMBLE, "")]));
}

/** `before` is the input. */
export function origins({ before, after, names, functionId }: Comparison, glsl: string | undefined): Origins {
  const codeOf = (binary: Uint8Array): Line[] =>
    list(binary, names).filter((line): boolean => line.functionId !== 0 && !isDebugOp(line.op));
  const all = codeOf(after);
  const shown = all.filter((line): boolean => line.functionId === (functionId ?? line.functionId));
  const keyOf = ({ file, line }: SourceLine): string => `${line} ${file}`;
  const left = new Set(all.map(({ source }): string | undefined => source && keyOf(source)));
  return {
    files: sourceFilesOf(before, glsl),
    instructions: textOf(shown),
    sources: shown.map(({ source }): SourceLine | undefined => source),
    gone: codeOf(before).flatMap(({ source }): SourceLine | [] => (source && !left.has(keyOf(source)) ? source : [])),
  };
}
