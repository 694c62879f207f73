import { readFile } from "../files/input.js";
import { UsageError } from "../outcome.js";
import { flagCount } from "./parse.js";

const NAMES_FILE: RegExp = /^(?:@|--?Oconfig=)(.+)/s;
const COMMENT: RegExp = /^[ \t]*#.*/gm;
// A backslash escapes nothing, so that Windows paths can be written as they are.
const ARGUMENT: RegExp = /(?:"[^"]*"|[^\s"])+/g;

/**
 * Replaces each `@FILE` and `-Oconfig=FILE` by the arguments in that file, which blanks separate and quotes group.
 * `enclosing` has the files that are being expanded.
 */
export function expandArgumentFiles(argv: readonly string[], enclosing: readonly string[] = []): string[] {
  const end = flagCount(argv);
  return argv.flatMap((argument, index): string[] => {
    const path = index < end ? NAMES_FILE.exec(argument)?.[1] : undefined;
    if (path === undefined) return [argument];
    if (enclosing.includes(path)) throw new UsageError(`${path} includes itself`);
    return expandArgumentFiles(argumentsIn(path), [...enclosing, path]);
  });
}

function argumentsIn(path: string): string[] {
  const text = new TextDecoder().decode(readFile(path)).replace(COMMENT, "");
  if (text.includes("\0")) throw new UsageError(`${path} is not UTF-8 text`);
  if (text.replace(ARGUMENT, "").includes('"')) throw new UsageError(`${path} has a quote that is never closed`);
  return Array.from(text.matchAll(ARGUMENT), ([quoted]): string => quoted.replaceAll('"', ""));
}
