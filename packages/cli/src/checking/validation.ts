import { CallGraph, type Module, SpirvError } from "@spirvana/ir";
import { type Finding, type ValidateOptions, validate } from "@spirvana/validate";
import type { Locate } from "../files/module-input.js";
import { Failure, message, type Outcome, printable, Status } from "../outcome.js";

/** A finding in assembly also has the place of its instruction in the text. */
export interface PlacedFinding extends Finding {
  readonly line?: number;
  readonly column?: number;
}

/** More than this many findings in one file are counted, and not printed. */
const MOST_SHOWN: number = 100;

/** Validates a module. One that was assembled comes with `locate`, and its findings use the text's names and lines. */
export function findingsOf(binary: Uint8Array, options: ValidateOptions, locate: Locate | undefined): PlacedFinding[] {
  const findings = validate(binary, locate ? { ...options, rawIds: true } : options);
  if (!locate) return findings;
  // Each look-up reads the whole text again.
  return findings.map((finding, index): PlacedFinding => (index < MOST_SHOWN ? inText(finding, locate) : finding));
}

function inText(finding: Finding, locate: Locate): PlacedFinding {
  const { message, wordOffset } = finding;
  const { reason, place } = locate(new SpirvError("invalid", message, wordOffset ? { wordOffset } : undefined));
  if (!place || !("line" in place)) return { ...finding, message: reason };
  return { ...finding, message: reason, instruction: place.text.trim(), line: place.line, column: place.column };
}

/** Each finding as a message like any other, with its instruction and its source line below. */
export function outcomeOf(findings: readonly PlacedFinding[], file: string, prefix: string = ""): Outcome {
  const messages = findings
    .slice(0, MOST_SHOWN)
    .flatMap(({ line, column, wordOffset, vuid, instruction, source, ...rest }): string[] => {
      const place = line ? `line ${line}, column ${column}: ` : wordOffset === undefined ? "" : `word ${wordOffset}: `;
      return [
        message(file, `${prefix}${place}${rest.message}${vuid ? ` [${vuid}]` : ""}`),
        ...(instruction ? [printable(`  ${instruction}`)] : []),
        ...(source ? [printable(`  from ${source.file}:${source.line}`)] : []),
      ];
    });
  if (findings.length > MOST_SHOWN) messages.push(message(file, `and ${findings.length - MOST_SHOWN} more`));
  return { status: findings.length === 0 ? Status.Success : Status.BadInput, messages };
}

/** How the optimizer validates. It is plain data, so that a worker can be sent it. */
export interface Validating {
  readonly input: ValidateOptions | undefined;
  readonly output: ValidateOptions | undefined;
  /** Whether a pass changes the module on purpose, so that an invalid result need not be the optimizer's fault. */
  readonly transforms: boolean;
}

/** Gives the module that it read, if `verify` would pass that too, so that the optimizer need not read it again. */
export function checkInput(
  binary: Uint8Array,
  file: string,
  { input, output }: Validating,
  locate: Locate | undefined,
): Module | undefined {
  if (!input) return undefined;
  let verified: Module | undefined;
  const onVerified = (module: Module): void => {
    // Only for a client API does the validator refuse recursion.
    if (new CallGraph(module).cycleBreakers.size === 0) verified = module;
  };
  const findings = findingsOf(binary, { ...input, onVerified }, locate);
  // A module that is newer than the grammar is copied with a warning, unless `--validate` asked for a verdict.
  if (findings.length === 0 || (!output && findings[0]?.rule === "unknown")) return verified;
  throw new Failure(outcomeOf(findings, file));
}

export function checkOutput(binary: Uint8Array, file: string, { input, output, transforms }: Validating): void {
  const findings = output ? findingsOf(binary, output, undefined) : [];
  if (findings.length === 0) return;
  const isOurs = input !== undefined && !transforms;
  const { messages } = outcomeOf(findings, file, `${isOurs ? "internal error: " : ""}the result is invalid: `);
  throw new Failure({ status: isOurs ? Status.InternalError : Status.BadInput, messages });
}
