import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { FileError } from "../outcome.js";

export interface FoundFile {
  readonly path: string;
  /** Its path inside the folder that was named, or else its own name. */
  readonly name: string;
}

/** Anything that cannot be looked at counts as a file, so that reading it reports why. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The modules that an argument stands for, in a fixed order: a file, those under a folder, or a pattern's matches. */
export async function findModules(argument: string): Promise<FoundFile[]> {
  if (isFolder(argument)) return modulesUnder(argument);
  const isPattern = /[*?]/.test(argument) && !existsSync(argument);
  return (isPattern ? await matches(argument) : [argument]).map((path): FoundFile => ({ path, name: basename(path) }));
}

function modulesUnder(folder: string): FoundFile[] {
  try {
    const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry): boolean => /\.spv$/i.test(entry.name) && !entry.isDirectory())
      .map(({ parentPath, name }): string => join(parentPath, name));
    if (paths.length === 0) throw new Error("the folder has no .spv file");
    return paths.sort().map((path): FoundFile => ({ path, name: relative(folder, path) }));
  } catch (error) {
    throw new FileError((error as NodeJS.ErrnoException).path ?? folder, "read", error);
  }
}

/** Windows shells and argument files leave patterns to the program. */
async function matches(pattern: string): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const paths = await glob(pattern.replaceAll(sep, "/"), { expandDirectories: false });
  if (paths.length === 0) throw new FileError(pattern, "read", new Error("no file matches the pattern"));
  return paths.sort();
}
