import { getSystemErrorMap } from "node:util";
import { SpirvError } from "@spirvana/ir";
import { OptionError } from "@spirvana/passes";
import { type Host, say } from "./host/host.js";

/** The exit status. A batch ends with the highest of its files'. */
export enum Status {
  Success = 0,
  BadInput = 1,
  BadUsage = 2,
  CannotRun = 3,
  InternalError = 70,
}

/** How a piece of work ended. It is plain data, so that a worker can send it. */
export interface Outcome {
  readonly status: Status;
  readonly messages: readonly string[];
}

/** A command line that makes no sense. */
export class UsageError extends Error {}

/** A file that cannot be read or written. */
export class FileError extends Error {
  readonly path: string;

  constructor(path: string, action: "read" | "write" | "run", cause: unknown) {
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    super(`cannot ${action}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
    this.path = path;
  }
}

/** Work that ends with a status and a message of its own, and perhaps further lines. */
export class Refusal extends Error {
  readonly status: Status;
  readonly details: readonly string[];

  constructor(status: Status, reason: string, details: readonly string[] = []) {
    super(reason);
    this.status = status;
    this.details = details;
  }
}

/** Work that ends with an outcome that is already worded. */
export class Failure extends Error {
  readonly outcome: Outcome;

  constructor(outcome: Outcome) {
    super(outcome.messages[0]);
    this.outcome = outcome;
  }
}

/** How much of a long line is shown on each side of the fault. */
const EXCERPT_REACH: number = 100;

/** Words an exception that was thrown while working on `file`. */
export function failure(error: unknown, file?: string): Outcome {
  const outcome = (status: Status, place: string | undefined, cause: string, ...more: string[]): Outcome => ({
    status,
    messages: [message(place, cause), ...more],
  });
  if (error instanceof UsageError || error instanceof OptionError) {
    return outcome(Status.BadUsage, undefined, `${error.message} (see --help)`);
  }
  if (error instanceof Failure) return error.outcome;
  if (error instanceof Refusal) return outcome(error.status, file, error.message, ...error.details.map(printable));
  if (error instanceof FileError) return outcome(Status.BadInput, error.path, error.message);
  if (error instanceof SpirvError) return outcome(Status.BadInput, file, error.message, ...excerpt(error));
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ERR_WORKER_OUT_OF_MEMORY") {
    return outcome(Status.InternalError, file, "out of memory; NODE_OPTIONS=--max-old-space-size=MB raises the heap");
  }
  return outcome(Status.InternalError, file, `internal error: ${error instanceof Error ? error.message : error}`);
}

export function message(file: string | undefined, text: string): string {
  const place = file === undefined ? "" : `${file === "-" ? "standard input" : file}: `;
  return printable(`spirvana: ${place}${text}`);
}

/** Prints the messages, and gives the status back. */
export function report(host: Host, { status, messages }: Outcome): Status {
  if (messages.length > 0) say(host, messages.join("\n"));
  return status;
}

/** The faulty line of assembly, with a caret under the fault. */
function excerpt({ place, reason }: SpirvError): string[] {
  if (!place || !("line" in place) || reason.startsWith("not SPIR-V")) return [];
  const at = place.column - 1;
  const start = Math.max(0, at - EXCERPT_REACH);
  return [`  ${printable(place.text.slice(start, at + EXCERPT_REACH))}`, `  ${" ".repeat(at - start)}^`];
}

/** Names and strings from a module must not break the line, or reach a terminal as its commands. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}
