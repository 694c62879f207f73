import type { Pass } from "../runner/pass.js";

/**
 * What becomes of a flag:
 * - `optimizes`: it keeps the module's meaning, so leaving a module as it is would do;
 * - `transforms`: it changes the module on purpose, and a build depends on the change;
 * - `ignored`: it asks for an optimization that is not made, and is accepted with a warning.
 */
export type FlagKind = "optimizes" | "transforms" | "ignored";

/** One of spirv-opt's pass flags, as help and the manual describe it. */
export interface PassFlag {
  readonly flag: string;
  readonly kind: FlagKind;
  readonly description: string;
  /** What the flag's value stands for, if it takes one. `optimize` takes it as `--flag=VALUE`. */
  readonly value?: string;
  /** Whether the value may be left out, in which case it can only follow `=`. */
  readonly valueIsOptional?: boolean;
}

export interface FlagDefinition extends PassFlag {
  /** Throws an `OptionError` on a bad value. The value is empty if none was given. */
  readonly passes?: (value: string) => readonly Pass[];
}
