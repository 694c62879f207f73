import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { type Host, locate, type Whereabouts } from "../host/host.js";
import { UsageError } from "../outcome.js";
import { STANDARD_STREAM } from "./input.js";

const IGNORES_CASE: boolean = process.platform === "win32" || process.platform === "darwin";
/** Linux gives up after as many. */
const MOST_LINKS: number = 40;

/** Says which file a path leads to, whether that exists yet or not. It remembers folders, so it serves one command. */
export class RealPaths {
  private readonly folders: Map<string, string> = new Map();

  constructor(private readonly whereabouts: Whereabouts) {}

  /** One spelling for all that name a file. */
  identity(path: string): string {
    const real = this.hops(path).at(-1) as string;
    return IGNORES_CASE ? real.toLowerCase() : real;
  }

  /** The path with its folder made real, then likewise each link that it leads through, and last the file. */
  hops(path: string): string[] {
    return this.follow(locate(this.whereabouts, path), MOST_LINKS);
  }

  private follow(path: string, linksLeft: number): string[] {
    const folder = this.realFolder(dirname(path), linksLeft);
    const place = join(folder, basename(path));
    const target = linksLeft > 0 ? linkTarget(place) : undefined;
    if (target === undefined) return [place];
    return [place, ...this.follow(locate({ workingFolder: folder }, target), linksLeft - 1)];
  }

  private realFolder(path: string, linksLeft: number): string {
    let real = this.folders.get(path);
    if (real !== undefined) return real;
    try {
      real = realpathSync.native(path);
    } catch {
      real = dirname(path) === path ? path : (this.follow(path, linksLeft >> 1).at(-1) as string);
    }
    this.folders.set(path, real);
    return real;
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether one identity is that of a folder, or of something under it. */
export function isWithin(path: string, folder: string): boolean {
  return `${path}${sep}`.startsWith(folder.endsWith(sep) ? folder : `${folder}${sep}`);
}

/** Refuses a report, a log or the like that would take the place of one of these files, by whatever path. */
export function protectFiles(host: Host, flag: string, path: string | undefined, files: readonly string[]): void {
  if (path === undefined) return;
  const real = new RealPaths(host);
  const target = real.identity(path);
  const victim = files.find((file): boolean => file !== STANDARD_STREAM && real.identity(file) === target);
  if (victim !== undefined) throw new UsageError(`${flag} would be written over ${victim}`);
}
