import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, type Inputs } from "@spirvana/interp";
import { SpirvError } from "@spirvana/ir";
import type { Option } from "../arguments/parse.js";
import { readFile } from "../files/input.js";
import type { Host } from "../host/host.js";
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

function parseInputs(host: Host, path: string): Inputs {
  const text = new TextDecoder().decode(readFile(host, path));
  try {
    return JSON.parse(text) as Inputs;
  } catch (error) {
    throw new FileError(path, "read", new Error(`it is not JSON in UTF-8: ${(error as Error).message}`));
  }
}

/** Calls `use` on the inputs in a file, if there is one. */
export function withInputs<T>(host: Host, path: string | undefined, use: (inputs: Inputs | undefined) => T): T {
  return interpreting((): T => use(path === undefined ? undefined : parseInputs(host, path)), path);
}

/** Words what the interpreter refuses. */
export function interpreting<T>(work: () => T, inputsPath?: string): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof SpirvError && error.kind === "unknown")
      throw new Refusal(Status.CannotRun, `cannot run it: ${error.message}`);
    if (!(error instanceof InputError)) throw error;
    throw new Refusal(
      Status.BadInput,
      inputsPath === undefined ? error.message : `with ${inputsPath}: ${error.message}`,
    );
  }
}

/** Writes inputs to a new folder among the temporary files, and says where. */
export function saveTemporarily(temporaryFolder: string, inputs: Inputs): string {
  const path = join(mkdtempSync(join(temporaryFolder, "spirvana-")), "inputs.json");
  writeFileSync(path, `${jsonText(inputs)}\n`);
  return path;
}
