import { type Instruction, opName, sourceLineOf } from "@spirvana/ir";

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
    return this.instruction ? `${this.reason}, in ${cite(this.instruction)}` : this.reason;
  }
}

/** An instruction's source line, or failing that its place in the binary. */
export function whereIs(inst: Instruction): string | undefined {
  const source = sourceLineOf(inst);
  return source ? `${source.file}:${source.line}` : inst.wordOffset === 0 ? undefined : `word ${inst.wordOffset}`;
}

/** An instruction as messages name it: `%12 = OpLoad at blur.comp:7`. */
export function cite(inst: Instruction): string {
  const place = whereIs(inst);
  return `${inst.id === 0 ? "" : `%${inst.id} = `}${opName(inst.op)}${place ? ` at ${place}` : ""}`;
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
