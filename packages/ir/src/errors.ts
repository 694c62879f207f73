/**
 * Why an input was refused:
 * - `malformed`: it is not SPIR-V, is cut short, or does not follow the grammar and declares no reason why;
 * - `invalid`: it parses, but breaks a rule of the specification;
 * - `unknown`: it is well formed, but declares a capability or extension newer than the grammar, or cannot be held;
 * - `limit`: it is past a stated limit.
 */
export type ErrorKind = "malformed" | "invalid" | "unknown" | "limit";

/** Where a fault is: a word offset in a binary, or a 1-based line and column in assembly, with that line's text. */
export type Place = { wordOffset: number } | { line: number; column: number; text: string };

/** A fault in the input. Any other exception is a fault in the program. */
export class SpirvError extends Error {
  override readonly name: string = "SpirvError";
  readonly kind: ErrorKind;
  /** What is wrong, without the place. `message` has both. */
  readonly reason: string;
  readonly place: Place | undefined;

  constructor(kind: ErrorKind, reason: string, place?: Place) {
    super(place ? `${describePlace(place)}: ${reason}` : reason);
    this.kind = kind;
    this.reason = reason;
    this.place = place;
  }
}

function describePlace(place: Place): string {
  return "wordOffset" in place ? `word ${place.wordOffset}` : `line ${place.line}, column ${place.column}`;
}
