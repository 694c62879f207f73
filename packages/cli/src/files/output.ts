import { chmodSync, lstatSync, readlinkSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { FileError, failure, report } from "../outcome.js";
import { STANDARD_STREAM } from "./input.js";

/** Sets apart the temporary files of each process and thread. */
const WRITER: string = `${process.pid}-${Math.random().toString(36).slice(2)}`;

/** Writes standard output for `-`. A file appears whole or not at all. */
export function writeOutput(path: string, data: Uint8Array | string): void {
  if (path === STANDARD_STREAM || path === "/dev/stdout") {
    process.stdout.on("error", onStandardOutputError).write(data);
    return;
  }
  try {
    writeFile(path, data);
  } catch (error) {
    throw new FileError(path, "write", error);
  }
}

function onStandardOutputError(error: NodeJS.ErrnoException): void {
  // A reader that has seen enough, such as `head`, is no fault.
  if (error.code !== "EPIPE") process.exit(report(failure(new FileError("standard output", "write", error))));
}

function writeFile(path: string, data: Uint8Array | string): void {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  const target = entry?.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
  // Renaming would replace a device, a pipe or a link, where the user means what is behind it.
  if (target && !target.isFile()) writeFileSync(path, data);
  else if (entry?.isSymbolicLink()) writeFile(resolve(realpathSync(dirname(path)), readlinkSync(path)), data);
  else replaceFile(path, data, entry?.mode);
}

/** Puts a whole file in place, or leaves what was there. */
export function replaceFile(path: string, data: Uint8Array | string, mode?: number): void {
  const temporary = join(dirname(path), `.spirvana-${WRITER}.tmp`);
  try {
    writeFileSync(temporary, data, { flag: "wx" });
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
