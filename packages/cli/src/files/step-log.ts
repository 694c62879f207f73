import { LogError, parseLog, type Step } from "@spirvana/fuzz";
import type { Host } from "../host/host.js";
import { FileError } from "../outcome.js";
import { readFile } from "./input.js";

/** Calls `use` on a log's transformations. A fault in them is reported under the log's name. */
export function withSteps<T>(host: Host, path: string, use: (steps: Step[]) => T): T {
  try {
    return use(parseLog(new TextDecoder().decode(readFile(host, path))));
  } catch (error) {
    throw error instanceof LogError ? new FileError(path, "read", error) : error;
  }
}
