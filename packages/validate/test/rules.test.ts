import { expect, test } from "vitest";
import { RULES } from "../src/findings/rules.js";
import { validate } from "../src/index.js";
import { pairOf, titleOf } from "./cases/case.js";
import { CASES } from "./cases/index.js";

test.each(CASES.map((entry) => [titleOf(entry), entry] as const))("%s", (_, entry) => {
  const { valid, invalid } = pairOf(entry);
  expect(validate(valid.binary, valid).map(({ message }) => message)).toEqual([]);
  const findings = validate(invalid.binary, invalid);
  expect(
    findings.map(({ rule }) => rule),
    findings[0]?.message,
  ).toContain(entry[0]);
  for (const { message } of findings) expect(message).not.toMatch(/undefined|NaN|[{}[\]]| {2}/);
});

test("every rule has a case", () => {
  // These two hang on the options rather than on the module, and are tested with them.
  const tested = new Set([...CASES.map(([rule]) => rule), "environment-version", "own-limit"]);
  expect(Object.keys(RULES).filter((rule) => !tested.has(rule))).toEqual([]);
});
