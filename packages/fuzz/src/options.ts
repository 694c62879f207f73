// Checks of options, each of which throws a `RangeError`.

export function requireSeed(seed: number): void {
  if (!Number.isSafeInteger(seed)) throw new RangeError(`seed must be a whole number below 2^53, not ${spelled(seed)}`);
}

export function requireAmount(name: string, value: number): void {
  if (!Number.isFinite(value) || value < 0) throw new RangeError(`${name} must be 0 or more, not ${spelled(value)}`);
}

export function requireOneOf(name: string, value: string, known: readonly string[]): void {
  if (!known.includes(value)) throw new RangeError(`${name} cannot be ${spelled(value)}: it takes ${known.join(", ")}`);
}

const spelled = (value: unknown): string => (typeof value === "string" ? JSON.stringify(value) : String(value));
