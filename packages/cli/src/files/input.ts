import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { LIMITS } from "@spirvana/ir";
import { type Host, locate, type Whereabouts } from "../host/host.js";
import { FileError } from "../outcome.js";

export const STANDARD_STREAM: string = "-";

const CHUNK_BYTES: number = 1 << 16;

/** The lower limit on binaries is for their reader to apply. */
function checkSize(bytes: number): void {
  if (bytes > LIMITS.textBytes) throw new Error(`it is larger than ${LIMITS.textBytes >> 20} MB`);
}

/** Reads a file, and stops at the limit even if it is a pipe or a device with no end. */
export function readFile(from: Whereabouts, path: string): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(locate(from, path), "r");
    const { size } = fstatSync(descriptor);
    checkSize(size);
    const chunks: Uint8Array[] = [];
    let length = 0;
    do {
      const chunk = Buffer.allocUnsafeSlow(size - length > 0 ? size - length : CHUNK_BYTES);
      const count = readSync(descriptor, chunk);
      if (count === 0) break;
      chunks.push(chunk.subarray(0, count));
      length += count;
      checkSize(length);
    } while (length !== size);
    return chunks.length === 1 ? (chunks[0] as Uint8Array) : Buffer.concat(chunks);
  } catch (error) {
    throw new FileError(path, "read", error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Reads a file, or standard input for `-`. */
export async function readInput(host: Host, path: string): Promise<Uint8Array> {
  if (path !== STANDARD_STREAM) return readFile(host, path);
  try {
    const chunks: Uint8Array[] = [];
    let length = 0;
    for await (const chunk of host.standardInput()) {
      chunks.push(chunk);
      length += chunk.length;
      checkSize(length);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw new FileError(path, "read", error);
  }
}
