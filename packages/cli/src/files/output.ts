import { accessSync, constants, lstatSync, readFileSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Host, locate, Stream } from "../host/host.js";
import { FileError } from "../outcome.js";
import { STANDARD_STREAM } from "./input.js";
import { replaceFile } from "./replace.js";

export function isStandardOutput(path: string): boolean {
  return path === STANDARD_STREAM || path === "/dev/stdout";
}

/** Writes standard output for `-`. A file appears whole or not at all. */
export function writeOutput(host: Host, path: string, data: Uint8Array | string): void {
  const isStream = isStandardOutput(path);
  try {
    if (host.isCancelled()) throw new Error("the command was interrupted");
    if (isStream) host.write(Stream.Output, data);
    else writeFile(locate(host, path), data);
  } catch (error) {
    // A reader that has seen enough, such as `head`, is no fault.
    if (isStream && (error as NodeJS.ErrnoException).code === "EPIPE") return;
    throw new FileError(isStream ? "standard output" : path, "write", error);
  }
}

/** Whether an output is an ordinary file with just these bytes. */
export function holds(host: Host, path: string, bytes: Uint8Array): boolean {
  if (isStandardOutput(path)) return false;
  try {
    const found = statSync(locate(host, path));
    return found.isFile() && found.size === bytes.length && readFileSync(locate(host, path)).equals(bytes);
  } catch {
    return false;
  }
}

/** Throws what writing would, as far as that can be told beforehand. */
export function requireReplaceable(host: Host, path: string): void {
  try {
    const located = locate(host, path);
    const found = statSync(located, { throwIfNoEntry: false });
    if (found?.isDirectory()) throw new Error("it is a folder");
    if (found) requireWritable(located, found.mode);
  } catch (error) {
    throw new FileError(path, "write", error);
  }
}

function writeFile(path: string, data: Uint8Array | string): void {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  const target = entry?.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
  // Renaming would replace a device, a pipe or a link, where the user means what is behind it.
  if (target && !target.isFile()) writeFileSync(path, data);
  else if (entry?.isSymbolicLink()) writeFile(locate({ workingFolder: dirname(path) }, readlinkSync(path)), data);
  else {
    if (entry) requireWritable(path, entry.mode);
    replaceFile(path, data, entry?.mode);
  }
}

/** Renaming asks only the folder's leave. The mode counts for root too, whom the system refuses nothing. */
function requireWritable(path: string, mode: number): void {
  if ((mode & 0o222) === 0) throw new Error("the file is read-only");
  accessSync(path, constants.W_OK);
}
