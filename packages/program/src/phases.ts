import { PASS_FLAGS } from "@spirvana/passes";

/** A list of flags, for work that optimizes a module, edits it, and optimizes it again. */
export interface Phases {
  /** All up to the last that optimizes. They run once, before any edit. */
  readonly first: readonly string[];
  /** Those of them that keep a module's meaning, and so may run after each edit. */
  readonly again: readonly string[];
  /** The rest, such as `--strip-debug`, which run once on the result. */
  readonly last: readonly string[];
}

/** If none of the flags optimizes, `-O` follows them. */
export function phasesOf(given: readonly string[] = []): Phases {
  const flags = given.some(optimizes) ? given : [...given, "-O"];
  const end = flags.findLastIndex(optimizes) + 1;
  return { first: flags.slice(0, end), again: flags.filter(optimizes), last: flags.slice(end) };
}

function optimizes(given: string): boolean {
  return PASS_FLAGS.some(({ flag, kind }): boolean => kind === "optimizes" && flag === given.split("=")[0]);
}
