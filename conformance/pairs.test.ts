import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check } from "../packages/interp/src/index.js";
import { build, PAIRS } from "./support/cases.js";
import { optimized } from "./support/programs.js";

describe.each(PAIRS)("$name", (shader) => {
  const verdictOn = (after: string) => check(readFileSync(build(shader)), readFileSync(after));
  const orNone = (verdict: string) => (shader.mayGoUnreached ? [verdict, "inconclusive"] : [verdict]);

  test("differs from its faulty twin", () => {
    const { verdict, message } = verdictOn(build(shader, "-DFAULT"));
    expect(orNone("different"), message).toContain(verdict);
  });

  test("is the same as our output", () => {
    const { verdict, message } = verdictOn(optimized(build(shader)));
    expect(orNone("same"), message).toContain(verdict);
  });
});
