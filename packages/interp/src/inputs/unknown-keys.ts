import { DEVICE_MEMORY } from "../memory/storage.js";
import { specializationTypes } from "../program/constants.js";
import type { Program } from "../program/program.js";
import type { Inputs } from "./file.js";
import { targetsOf } from "./targets.js";

/**
 * A warning for each specialization constant and memory in the inputs that the module lacks. It may be a slip, or an
 * optimizer may have dropped the thing, so it is no error.
 */
export function unknownKeyWarnings({ specialization = {}, memory = {} }: Inputs, program: Program): string[] {
  const ids = [...specializationTypes(program.module).keys()].sort((a, b): number => a - b);
  const keys = [...new Set(targetsOf(program, "input").map(({ key }): string => key))];
  const listed = (known: readonly (string | number)[]): string => known.join(", ") || "none";
  // An element, an invocation's copy, and an image's size and texels all go by the variable's key and a suffix.
  const isKnown = (key: string): boolean =>
    [...keys, DEVICE_MEMORY].some(
      (own): boolean => key.startsWith(own) && /^((\+\d+)?\[\d+\])*( #\d+| size| texels)?$/.test(key.slice(own.length)),
    );
  return [
    ...Object.keys(specialization)
      .filter((id): boolean => !ids.includes(Number(id)))
      .map((id): string => `there is no specialization constant ${id}; the module has ${listed(ids)}`),
    ...Object.keys(memory)
      .filter((key): boolean => !isKnown(key))
      .map((key): string => `there is no memory ${JSON.stringify(key)}; the module has ${listed(keys)}`),
  ];
}
