import { readFile } from "../files/input.js";
import type { Whereabouts } from "../host/host.js";
import { UsageError } from "../outcome.js";
import { flagCount } from "./parse.js";

const NAMES_FILE: RegExp = /^(?:@|--?Oconfig=|--flagfile=)(.+)/s;
const NAMES_NEXT: RegExp = /^--?Oconfig$/;
// A comment, an argument or a stray quote. A backslash escapes nothing, so that Windows paths can be written as they are.
const TOKEN: RegExp = /#.*|(?:"[^"]*"|[^\s"])+|"/g;

/**
 * Replaces each `@FILE` and `-Oconfig FILE` by the arguments in that file, which blanks separate and quotes group;
 * and each `--flagfile=FILE` by its lines, as Bazel writes them.
 * `beforeReading` hears of each file. `enclosing` has the files that are being expanded.
 */
export function expandArgumentFiles(
  from: Whereabouts,
  argv: readonly string[],
  beforeReading?: (path: string) => void,
  enclosing: readonly string[] = [],
): string[] {
  const end = flagCount(argv);
  const expanded: string[][] = [];
  for (let at = 0; at < end; at++) {
    const argument = argv[at] as string;
    const path = NAMES_NEXT.test(argument) && at + 1 < end ? argv[++at] : NAMES_FILE.exec(argument)?.[1];
    if (path === undefined) expanded.push([argument]);
    else if (enclosing.includes(path)) throw new UsageError(`${path} includes itself`);
    else {
      beforeReading?.(path);
      expanded.push(
        expandArgumentFiles(from, argumentsIn(from, path, argument.startsWith("--flagfile=")), beforeReading, [
          ...enclosing,
          path,
        ]),
      );
    }
  }
  return [...expanded.flat(), ...argv.slice(end)];
}

function argumentsIn(from: Whereabouts, path: string, isOnePerLine: boolean): string[] {
  const text = new TextDecoder().decode(readFile(from, path));
  if (text.includes("\0")) throw new UsageError(`${path} is not UTF-8 text`);
  if (isOnePerLine) return text.match(/[^\r\n]+/g) ?? [];
  const words = (text.match(TOKEN) ?? []).filter((token): boolean => token[0] !== "#");
  if (words.includes('"')) throw new UsageError(`${path} has a quote that is never closed`);
  return words.map((word): string => word.replaceAll('"', ""));
}
