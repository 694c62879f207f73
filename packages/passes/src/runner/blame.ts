import { SpirvError } from "@spirvana/ir";

/** Verifies a module that passes made from a valid one, where a failure is a fault of theirs and not the input's. */
export function blame(culprit: string, check: () => void): void {
  try {
    check();
  } catch (cause) {
    if (!(cause instanceof SpirvError) || cause.kind === "limit") throw cause;
    throw new Error(`${culprit} made an invalid module: ${cause.reason}`, { cause });
  }
}
