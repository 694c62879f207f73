import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { build, CASES } from "./support/cases.js";
import { nagaRejection } from "./support/naga.js";
import { listing, optimized, wordsOf } from "./support/programs.js";

test.each(CASES)("$name stays valid, keeps what it must and loses what it should", (shader) => {
  const before = build(shader);
  const after = optimized(before, shader.flags, shader.env);
  const words = wordsOf(after);
  expect(shader.kept.filter((name) => !words.includes(name))).toEqual([]);
  expect(shader.gone.filter((name) => words.includes(name))).toEqual([]);
  const text = listing(after);
  for (const pattern of shader.has) expect(text).toMatch(pattern);
  for (const pattern of shader.lacks) expect(text).not.toMatch(pattern);
  expect(statSync(after).size / statSync(before).size).toBeLessThanOrEqual(shader.bytes);
  if (shader.isForNaga) expect(nagaRejection(after)).toBeNull();
});
