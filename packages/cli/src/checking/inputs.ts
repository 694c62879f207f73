import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, type Inputs } from "@spirvana/interp";
import { SpirvError } from "@spirvana/ir";
import type { Option } from "../arguments/parse.js";
import { Refusal, Status } from "../outcome.js";
import { DATA_PATHS } from "./input-files.js";

export const ENTRY: Option = { flag: "--entry", value: "NAME", description: "The entry point, if there are several" };
export const STEPS: Option = {
  flag: "--steps",
  value: "N",
  description: "The most instructions that one run may take",
};

/** Indented JSON in which a list of scalars, such as a vector, stays on one line. Data that a file gave is its path. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown): unknown => DATA_PATHS.get(part as object) ?? part, 2).replace(
    /\[\n[^[\]{}]*\n *\]/g,
    (list: string): string => list.replace(/(,?)\n */g, (_, comma: string): string => comma && ", "),
  );
}

/** Words what the interpreter refuses. */
export function interpreting<T>(work: () => T, inputFiles: readonly string[] = []): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof SpirvError && error.kind === "unknown")
      throw new Refusal(Status.CannotRun, `cannot run it: ${error.message}`);
    if (!(error instanceof InputError)) throw error;
    throw new Refusal(
      Status.BadInput,
      inputFiles.length === 0 ? error.message : `with ${inputFiles.join(", ")}: ${error.message}`,
    );
  }
}

/** Writes inputs to a new folder among the temporary files, and says where. */
export function saveTemporarily(temporaryFolder: string, inputs: Inputs): string {
  const path = join(mkdtempSync(join(temporaryFolder, "spirvana-")), "inputs.json");
  writeFileSync(path, `${jsonText(inputs)}\n`);
  return path;
}
