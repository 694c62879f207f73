import { expect, test } from "vitest";
import { formatLog, fuzz, generate, LogError, parseLog, replay } from "../src/index.js";
import { shader } from "./support.js";

test("a saved log replays to the same bytes", () => {
  for (let seed = 0; seed < 20; seed++) {
    const original = generate(seed);
    const { binary, steps } = fuzz(original, { seed });
    expect(replay(original, parseLog(formatLog(steps)))).toEqual(binary);
  }
  expect(parseLog(formatLog([]))).toEqual([]);
});

test("a log for another module is refused", () => {
  const { steps } = fuzz(generate(1), { seed: 1 });
  expect(() => replay(shader(""), steps)).toThrow(/step 1 \(.*\) does not apply/);
});

const logOf = (step: unknown) => JSON.stringify({ version: 1, steps: [step] });

test.each([
  ["{", "not JSON"],
  ["null", "not a log"],
  ['{"steps": []}', "not a log"],
  ['{"version": 2, "steps": []}', "version 2"],
  [logOf(null), "step 1: unknown kind"],
  [logOf({ kind: "constructor", id: 1, fresh: 2 }), 'unknown kind "constructor"'],
  [logOf({ kind: "inline", id: 1 }), '"fresh" must be a whole number'],
  [logOf({ kind: "inline", id: 1, fresh: 2, offset: -1 }), '"offset" must be a whole number'],
  [logOf({ kind: "inline", id: 1, fresh: 2, sead: 1 }), 'unknown field "sead"'],
])("%s is refused", (text, reason) => {
  expect(() => parseLog(text)).toThrow(LogError);
  expect(() => parseLog(text)).toThrow(reason);
});
