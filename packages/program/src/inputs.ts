import { decode, type Module, SpirvError, verify } from "@spirvana/ir";
import type { OptimizeOptions } from "@spirvana/passes";

/** A binary, with what messages should call it. */
export interface NamedBinary {
  readonly name: string;
  readonly binary: Uint8Array;
}

/** Modules that do not fit together, or of which one is bad. */
export class ProgramError extends SpirvError {
  override readonly name: string = "ProgramError";
  /** Each thing that is wrong, with the names of the modules that it is in. `message` has them all, one to a line. */
  readonly problems: readonly string[];

  constructor(problems: readonly string[]) {
    super("invalid", problems.join("\n"));
    this.problems = problems;
  }
}

/** Does some work on one module of several, so that a fault in it is reported under its name. */
export function within<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof SpirvError ? new ProgramError([`${name}: ${error.message}`]) : error;
  }
}

export function readModule(binary: Uint8Array, options: OptimizeOptions): Module {
  const module = decode(binary, options);
  const beforeHlslLegalization = options.beforeHlslLegalization || options.flags?.includes("--legalize-hlsl");
  if (!options.skipValidation) verify(module, { ...options, beforeHlslLegalization });
  return module;
}
