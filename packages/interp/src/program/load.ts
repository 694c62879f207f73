import { decode, type EntryPoint, type Module, verify } from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import { InputError } from "../values/error.js";
import { exportedKernelsOf } from "./exports.js";
import { Library } from "./program.js";

/** A binary is verified. A `Module` is taken to be valid, and is only read. */
export function libraryOf(source: Module | Uint8Array): Library {
  if (!ArrayBuffer.isView(source)) return new Library(source);
  const module = decode(source);
  verify(module);
  return new Library(module);
}

export function stageOf({ model }: EntryPoint): string {
  return enumerantName("ExecutionModel", model);
}

/** The entry points with a name and of a stage, each of which may be left open. An export is found only by its name. */
export function entryPointsOf(module: Module, name?: string, stage?: string): EntryPoint[] {
  const { entryPoints } = module;
  const found = [...entryPoints, ...(name === undefined ? [] : exportedKernelsOf(module))].filter(
    (entry) => entry.name === (name ?? entry.name) && stageOf(entry) === (stage ?? stageOf(entry)),
  );
  if (found.length !== 0 || (name === undefined && stage === undefined)) return found;
  throw new InputError(
    `there is no ${stage ?? ""}${stage ? " " : ""}entry point ${JSON.stringify(name ?? "")}; ${listEntryPoints(entryPoints)}`,
  );
}

export function listEntryPoints(entries: readonly EntryPoint[]): string {
  const names = entries
    .slice(0, 8)
    .map((entry: EntryPoint): string => `${JSON.stringify(entry.name)} (${stageOf(entry)})`);
  return `the module has ${names.join(", ") || "none"}${entries.length > names.length ? ` and ${entries.length - names.length} more` : ""}`;
}
