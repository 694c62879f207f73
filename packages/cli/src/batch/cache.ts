import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { under } from "../files/find.js";
import { replaceFile } from "../files/replace.js";
import { locate, type Whereabouts } from "../host/host.js";
import { FileError } from "../outcome.js";

/** What is worth keeping of a result. */
export interface Optimized {
  readonly binary: Uint8Array;
  readonly bytesBefore: number;
  readonly warnings: readonly string[];
  readonly copied: boolean;
}

/** The format's version. An entry is a digest of its key and of the rest, a line of JSON, and the module. */
const FORMAT: string = "v1";
const DIGEST_BYTES: number = 32;

let programDigest: Buffer | undefined;

function digest(...parts: (string | Uint8Array)[]): Buffer {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest();
}

/**
 * The stored result for this input and these options, or else a computed one, which is stored.
 *
 * Entries appear by renaming and are checked when read, so processes may share a folder without locks.
 */
export function cached(
  from: Whereabouts,
  folder: string,
  options: object,
  input: Uint8Array,
  compute: () => Optimized,
): Optimized {
  // The program's own code stands for its version, which two builds from source may share.
  programDigest ??= digest(readFileSync(import.meta.filename));
  const key = digest(programDigest, JSON.stringify(options), input).toString("hex");
  const path = locate(from, under(folder, join(FORMAT, key)));
  const stored = load(path, key);
  if (stored) return stored;
  const result = compute();
  try {
    mkdirSync(dirname(path), { recursive: true });
    const { binary, ...rest } = result;
    const body = Buffer.concat([Buffer.from(`${JSON.stringify(rest)}\n`), binary]);
    replaceFile(path, Buffer.concat([digest(key, body), body]));
    return result;
  } catch (error) {
    const { message } = new FileError(folder, "write", error);
    return { ...result, warnings: [...result.warnings, `the cache ${folder}: ${message}`] };
  }
}

function load(path: string, key: string): Optimized | undefined {
  try {
    const entry = readFileSync(path);
    const body = entry.subarray(DIGEST_BYTES);
    if (!digest(key, body).equals(entry.subarray(0, DIGEST_BYTES))) return undefined;
    const lineEnd = body.indexOf("\n");
    return { ...JSON.parse(body.toString("utf8", 0, lineEnd)), binary: body.subarray(lineEnd + 1) };
  } catch {
    return undefined;
  }
}
