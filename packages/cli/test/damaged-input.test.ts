import { expect, test } from "vitest";
import { mutant, originalOf, outcomeOf } from "../scripts/mutations.js";
import { exampleBytes } from "./harness.js";

test("a damaged module gives a valid result or a typed error", () => {
  const originals = ["histogram", "skinning", "signed-modulo", "lighting"].map(exampleBytes).map(originalOf);
  const outcomes = new Set<string>();
  for (let seed = 0; seed < 3000; seed++) {
    expect(() => outcomes.add(outcomeOf(mutant(originals, seed), seed)), `seed ${seed}`).not.toThrow();
  }
  expect([...outcomes]).toEqual(expect.arrayContaining(["optimized", "copied", "invalid", "malformed"]));
});
