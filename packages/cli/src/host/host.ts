import { isAbsolute, resolve } from "node:path";
import type { LongRun } from "./engine-flags.js";

/** An output stream, by its descriptor. */
export enum Stream {
  Output = 1,
  Error = 2,
}

/** Where relative paths begin. */
export interface Whereabouts {
  readonly workingFolder: string;
}

/**
 * All that a command knows of whoever called it. Commands use this in place of `process` and `console`, because one
 * process may serve many callers at once.
 */
export interface Host extends Whereabouts {
  /** The name that the command was called by: a key of `PROGRAMS`. */
  readonly program: string;
  /** When the command began, by `performance.now()`. */
  readonly startedAt: number;
  /** From the environment. */
  variable(name: string): string | undefined;
  standardInput(): AsyncIterable<Uint8Array>;
  /** Writes all of the data, or throws the system's error. */
  write(stream: Stream, data: Uint8Array | string): void;
  /** The terminal's columns, 0 if it does not say, or `undefined` if the stream is no terminal. */
  terminalWidth(stream: Stream): number | undefined;
  /** Whether the caller has gone. No file is written from then on. */
  isCancelled(): boolean;
  /**
   * Says that the command will run for long. It may then start afresh in another process, and this never returns, so
   * the command must have had no effect yet. `descriptors` are those past the standard three that it needs.
   */
  expectLongRun(kind: LongRun, descriptors?: readonly number[]): Promise<void>;
}

/** The path by which this process reaches what the caller means by `path`. */
export function locate({ workingFolder }: Whereabouts, path: string): string {
  if (process.platform === "win32") return resolve(workingFolder, path);
  // Left as it is spelled: `link/..` is the parent of the link's target, which only the system knows.
  return isAbsolute(path) || path === "" ? path : `${workingFolder}/${path}`;
}

/** Where the caller keeps temporary files. */
export function temporaryFolderOf(host: Host): string {
  return locate(host, host.variable("TMPDIR") || host.variable("TMP") || host.variable("TEMP") || "/tmp");
}

/** Writes on standard error. If that fails, there is nowhere left to say so. */
export function show(host: Host, text: string): void {
  try {
    host.write(Stream.Error, text);
  } catch {}
}

/** The same for a whole line. */
export function say(host: Host, line: string): void {
  show(host, `${line}\n`);
}
