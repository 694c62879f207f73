import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DIALECTS, formatLog, fuzz, generate, LogError, parseLog, replay } from "../src/index.js";
import { shader } from "./support.js";

test("a saved log replays to the same bytes", () => {
  for (let seed = 0; seed < 20; seed++) {
    const original = generate(seed);
    const { binary, steps } = fuzz(original, { seed });
    expect(replay(original, parseLog(formatLog(steps)))).toEqual(binary);
  }
  expect(parseLog(formatLog([]))).toEqual([]);
});

const digestOf = (...binaries: Uint8Array[]) => createHash("sha256").update(Buffer.concat(binaries)).digest("hex");

test("a log of version 1, as the first release wrote it, gives the bytes that it gave then", () => {
  const log = readFileSync(new URL("fixtures/seed-5.log.json", import.meta.url), "utf8");
  expect(digestOf(replay(generate(5), parseLog(log)))).toBe(
    "8d66eecf043a34e27fe7c44cc5a39986c60b3ccea8e4c20f458c1c93d3665e60",
  );
});

test("the default programs are those of the first release, since its logs name their ids", () => {
  const programs = Array.from({ length: 90 }, (_, seed) => generate(seed, { dialect: DIALECTS[seed % 3] }));
  expect(digestOf(...programs)).toBe("d9bf6dc294fc52c5fa95cbb27217fa695e161260f47de5cff67f87466e27430d");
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
