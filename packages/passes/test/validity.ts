import { validate } from "@spirvana/validate";
import { expect } from "vitest";

/** Requires an output to break no rule that its input keeps, with Vulkan's rules and without. */
export function expectNoNewFault(before: Uint8Array, after: Uint8Array): void {
  for (const env of ["spv1.6", "vulkan1.4"]) {
    const known = new Set(validate(before, { env }).map(({ rule }) => rule));
    const added = validate(after, { env }).filter(({ rule }) => !known.has(rule));
    expect(added.map(({ message }) => `${env}: ${message}`)).toEqual([]);
  }
}
