import { expect, test } from "vitest";
import { build, CASES } from "./support/cases.js";
import { optimized, wordsOf } from "./support/programs.js";

test.each(CASES)("$name stays valid, keeps what it must and loses what it should", (shader) => {
  const words = wordsOf(optimized(build(shader), shader.flags, shader.env));
  expect(shader.kept.filter((name) => !words.includes(name))).toEqual([]);
  expect(shader.gone.filter((name) => words.includes(name))).toEqual([]);
});
