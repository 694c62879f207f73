// The interpreter and the folder share their arithmetic, so they could be wrong together. A real driver shares none.
import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { check, run } from "../packages/interp/src/index.js";
import { answerOf, specializationOf, spelled, wordsBefore } from "./support/answers.js";
import { build, CASES, type Case, MACHINE } from "./support/cases.js";
import { optimized } from "./support/programs.js";
import { Device } from "./support/vulkan/device.js";

const device = new Device();
afterAll(() => device.close());

function interpret(binary: Uint8Array, shader: Case) {
  const words = wordsBefore(shader);
  const cells = Object.fromEntries(words.map((word, index) => [4 * index, `u32 ${word}`]));
  const buffer = { size: 4 * words.length, ...cells };
  const { status, message, outputs } = run(binary, {
    inputs: {
      version: 1,
      dispatch: { subgroupSize: device.subgroupSize },
      specialization: Object.fromEntries(specializationOf(shader)),
      // A case may declare its one buffer as an array of one.
      memory: { "binding 0.0": buffer, "binding 0.0[0]": buffer },
    },
  });
  expect(status, message).toBe("finished");
  const flattened = (json: unknown): unknown[] =>
    typeof json === "object" ? Object.values(json ?? {}).flatMap(flattened) : [json];
  return Object.keys(outputs).length === 0 ? words : flattened(outputs);
}

const ANSWERED = [...CASES, ...MACHINE].filter((shader) => shader.expect.length !== 0 && !shader.isIllegal);

test.each(ANSWERED)("$name gives its words on the interpreter and on lavapipe", (shader) => {
  const path = build(shader);
  const [before, after] = [readFileSync(path), readFileSync(optimized(path, shader.flags, shader.env))];
  const wanted = answerOf(shader);
  for (const [when, binary] of Object.entries({ before, after })) {
    if (!shader.isForDriverAlone) {
      expect(spelled(interpret(binary, shader), shader), `the interpreter, ${when}`).toEqual(wanted);
    }
    const words = device.run(binary, wordsBefore(shader), specializationOf(shader));
    expect(spelled(words, shader), `lavapipe, ${when}`).toEqual(wanted);
  }
  // Some cases fold to a constant, whose results cannot vary as a full verdict asks.
  const { verdict, message, coverage } = check(before, after, { runs: 32 });
  const isConstant = message.endsWith("the results never varied with the inputs") && coverage.share === 1;
  expect(isConstant ? "same" : verdict, message).toBe("same");
});
