import { expect } from "vitest";
import { type Case, patternOf, textOf } from "./case.js";

/** Requires of a result what its case says. `before` is the input as a run without passes writes it. */
export function expectOutcome(entry: Partial<Case>, before: Uint8Array, after: Uint8Array): void {
  const text = textOf(after);
  if (entry.unchanged) expect(text).toBe(textOf(before));
  else expect(text).not.toBe(textOf(before));
  for (const expected of entry.has ?? []) expect(text).toMatch(patternOf(expected));
  for (const expected of entry.lacks ?? []) expect(text).not.toMatch(patternOf(expected));
}
