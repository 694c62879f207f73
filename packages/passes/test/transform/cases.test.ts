import { decode, encode } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { expectNoNewFault } from "../validity.js";
import { binaryOf, runCase } from "./case.js";
import { CASES } from "./cases/index.js";
import { expectOutcome } from "./check.js";

describe.each(Object.entries(CASES))("%s", (_subject, cases) => {
  test.each(cases)("$flags: $name", (entry) => {
    const before = encode(decode(binaryOf(entry)));
    if (entry.error) {
      const typed = {
        name: expect.stringMatching(/^(Spirv|Option)Error$/),
        message: expect.stringMatching(entry.error),
      };
      expect(() => runCase(entry)).toThrow(expect.objectContaining(typed));
      return;
    }
    const { binary, report } = runCase(entry);
    expectOutcome(entry, before, binary);
    expectNoNewFault(before, binary);
    expect(report.warnings).toEqual(entry.warning ? [expect.stringMatching(entry.warning)] : []);
  });
});
