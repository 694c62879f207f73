import { enumerantName } from "../grammar/operand-kinds.js";
import type { EntryPoint, Module } from "./module.js";

/** Which entry points a user has chosen, and what they are to be called. */
export interface EntryChoice {
  readonly name: string;
  /** The name of an execution model, where the user gave one. */
  readonly stage: string | undefined;
  readonly newName: string;
  readonly entryPoints: EntryPoint[];
}

/**
 * Reads `NAME[@STAGE][:NEW]`, by which a user chooses an entry point and may rename it. A name may hold those signs
 * itself: Rust's `::` never divides it, and nor does any sign in a name that the module has.
 */
export function chooseEntryPoint(module: Module, choice: string): EntryChoice {
  const split = (text: string, form: RegExp): string[] =>
    (module.entryPoints.some(({ name }): boolean => name === text) ? null : form.exec(text)?.slice(1)) ?? [text];
  const [subject = "", renamed] = split(choice, /^(.*[^:]):([^:].*)$/s);
  const [name = "", stage] = split(subject, /^(.+)@(\w+)$/s);
  const entryPoints = module.entryPoints.filter(
    (entry): boolean =>
      entry.name === name && (stage === undefined || stage === enumerantName("ExecutionModel", entry.model)),
  );
  return { name, stage, newName: renamed ?? name, entryPoints };
}
