import { constantIndex, type Instruction, opName } from "@spirvana/ir";
import { wordsToString } from "@spirvana/ir/internal";

export type FaultKind = "undefined-behavior" | "out-of-steps" | "unsupported" | "too-large";

/** Ends a run. It never leaves this package, and is no `Error` because a stack trace costs more than most runs. */
export class Fault {
  readonly kind: FaultKind;
  readonly reason: string;
  instruction: Instruction | null = null;

  constructor(kind: FaultKind, reason: string) {
    this.kind = kind;
    this.reason = reason;
  }

  /** The reason, with the instruction and its source line where they are known. */
  describe(): string {
    if (!this.instruction) return this.reason;
    const { op, id, wordOffset } = this.instruction;
    const place = sourceLineOf(this.instruction) ?? (wordOffset === 0 ? null : `word ${wordOffset}`);
    return `${this.reason}, in ${id === 0 ? "" : `%${id} = `}${opName(op)}${place ? ` at ${place}` : ""}`;
  }
}

function sourceLineOf({ location }: Instruction): string | null {
  if (location?.line) return `${wordsToString(location.line.arg0.literals)}:${location.line.literal(0)}`;
  if (!location?.debugLine) return null;
  const file = location.debugLine.arg0.optionalArg(0);
  return `${file ? wordsToString(file.literals) : ""}:${constantIndex(location.debugLine.arg1)}`;
}

export function undefinedBehavior(reason: string): never {
  throw new Fault("undefined-behavior", reason);
}

export function unsupported(reason: string): never {
  throw new Fault("unsupported", reason);
}

/** Unlike an instruction that cannot be run, this may go away with other specialization constants. */
export function tooLarge(what: string): never {
  throw new Fault("too-large", `${what} is too large to run`);
}

/** What `action` gives, or the fault that ended it. */
export function attempt<T>(action: () => T): T | Fault {
  try {
    return action();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}
