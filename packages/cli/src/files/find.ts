import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, join, sep } from "node:path";
import { locate, type Whereabouts } from "../host/host.js";
import { FileError } from "../outcome.js";

export interface FoundFile {
  readonly path: string;
  /** Its path inside the folder that was named, or else its own name. */
  readonly name: string;
}

/** Anything that cannot be looked at counts as a file, so that reading it reports why. */
export function isFolder(from: Whereabouts, path: string): boolean {
  try {
    return statSync(locate(from, path)).isDirectory();
  } catch {
    return false;
  }
}

/** The modules that an argument stands for, in a fixed order: a file, those under a folder, or a pattern's matches. */
export async function findModules(from: Whereabouts, argument: string): Promise<FoundFile[]> {
  if (isFolder(from, argument)) return modulesUnder(from, argument);
  const isPattern = /[*?]/.test(argument) && !existsSync(locate(from, argument));
  const paths = isPattern ? await matches(from, argument) : [argument];
  return paths.map((path): FoundFile => ({ path, name: basename(path) }));
}

/** Links to folders are followed, unless they lead back to a folder on the way there. */
function modulesUnder(from: Whereabouts, root: string): FoundFile[] {
  const names: string[] = [];
  const visit = (inner: string, ancestors: readonly string[]): void => {
    const folder = under(root, inner);
    try {
      const real = realpathSync.native(locate(from, folder));
      if (ancestors.includes(real)) return;
      for (const entry of readdirSync(real, { withFileTypes: true })) {
        const name = join(inner, entry.name);
        const leadsToFolder = entry.isSymbolicLink() ? isFolder(from, under(root, name)) : entry.isDirectory();
        if (leadsToFolder) visit(name, [...ancestors, real]);
        else if (/\.spv$/i.test(name)) names.push(name);
      }
    } catch (error) {
      throw error instanceof FileError ? error : new FileError(folder, "read", error);
    }
  };
  visit("", []);
  if (names.length === 0) throw new FileError(root, "read", new Error("the folder has no .spv file"));
  return names.sort().map((name): FoundFile => ({ path: under(root, name), name }));
}

/** Like `join`, but it does not cancel `link/..`, which need not be the folder that holds the link. */
export function under(folder: string, name: string): string {
  return folder.includes("..") ? `${folder}${folder.endsWith(sep) ? "" : sep}${name}` : join(folder, name);
}

/** Windows shells and argument files leave patterns to the program. */
async function matches({ workingFolder: cwd }: Whereabouts, pattern: string): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const options = { cwd, expandDirectories: false, absolute: isAbsolute(pattern) };
  const paths = await glob(pattern.replaceAll(sep, "/"), options);
  if (paths.length === 0) throw new FileError(pattern, "read", new Error("no file matches the pattern"));
  return paths.sort();
}
