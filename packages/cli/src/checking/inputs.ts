import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError, type Inputs } from "@spirvana/interp";
import { SpirvError } from "@spirvana/ir";
import type { Option } from "../arguments/parse.js";
import { readFile } from "../files/input.js";
import { writeOutput } from "../files/output.js";
import { FileError, Refusal, Status } from "../outcome.js";

export const ENTRY: Option = { flag: "--entry", value: "NAME", description: "The entry point, if there are several" };
export const STEPS: Option = {
  flag: "--steps",
  value: "N",
  description: "The most instructions that one run may take",
};

/** Indented JSON in which a list of scalars, such as a vector, stays on one line. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/\[\n[^[\]{}]*\n *\]/g, (list: string): string =>
    list.replace(/(,?)\n */g, (_, comma: string): string => comma && ", "),
  );
}

function parseInputs(path: string): Inputs {
  const text = new TextDecoder().decode(readFile(path));
  try {
    return JSON.parse(text) as Inputs;
  } catch (error) {
    throw new FileError(path, "read", new Error(`it is not JSON in UTF-8: ${(error as Error).message}`));
  }
}

/** Calls `use` on the inputs in a file, if there is one, and words what the interpreter refuses. */
export function withInputs<T>(path: string | undefined, use: (inputs: Inputs | undefined) => T): T {
  try {
    return use(path === undefined ? undefined : parseInputs(path));
  } catch (error) {
    if (error instanceof SpirvError && error.kind === "unknown")
      throw new Refusal(Status.CannotRun, `cannot run it: ${error.message}`);
    if (!(error instanceof InputError)) throw error;
    throw new Refusal(Status.BadInput, path === undefined ? error.message : `with ${path}: ${error.message}`);
  }
}

/** Writes the inputs that show a difference, by default to a new temporary folder, and says where. */
export function saveInputs(
  inputs: Inputs,
  path: string = join(mkdtempSync(join(tmpdir(), "spirvana-")), "inputs.json"),
): string {
  writeOutput(path, `${jsonText(inputs)}\n`);
  return path;
}
