import type { Module } from "./module.js";

/**
 * Reads `NAME` or `NAME:NEW`, by which a user chooses an entry point and may rename it. A name may hold colons itself:
 * Rust's `::` never divides the two, and nor does any colon of a name that the module has.
 */
export function chooseEntryPoint(module: Module, choice: string): { name: string; newName: string } {
  const isWhole = module.entryPoints.some(({ name }): boolean => name === choice);
  const [, name = choice, newName = name] = (isWhole ? null : /^(.*[^:]):([^:].*)$/s.exec(choice)) ?? [];
  return { name, newName };
}
