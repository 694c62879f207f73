import { decode, verify } from "@spirvana/ir";
import { expect, test } from "vitest";
import { fuzz, generate, reduce, reduceSteps, replay } from "../src/index.js";
import { has, shader, sizeOf } from "./support.js";

test.each(["OpSwitch", "OpLoopMerge", "OpFunctionCall", "OpIMul", "OpPhi"])(
  "little but %s is left, and every candidate is valid",
  async (wanted) => {
    let seed = 0;
    while (!has(generate(seed), wanted)) seed++;
    const { binary } = fuzz(generate(seed), { seed, count: 10, kinds: ["outline", "through-local", "dead-block"] });
    const reduced = await reduce(binary, (candidate) => {
      verify(decode(candidate));
      return has(candidate, wanted);
    });
    expect(has(reduced, wanted)).toBe(true);
    expect(sizeOf(reduced)).toBeLessThan(10);
  },
);

test("names go unless the test needs them, and so does dead code", async () => {
  const binary = shader("%dead = OpIMul %uint %u %u\nOpStore %word %u");
  expect(has(await reduce(binary, (candidate) => has(candidate, "OpStore")), "OpName")).toBe(false);
  const kept = await reduce(binary, (candidate) => has(candidate, 'OpName %dead "dead"'));
  expect([has(kept, "OpIMul"), has(kept, "OpStore")]).toEqual([true, false]);
});

test("an aborted reduction gives the best so far, and tests no more", async () => {
  const controller = new AbortController();
  const results: Uint8Array[] = [];
  const onProgress = (best: Uint8Array) => results.push(best) === 2 && controller.abort();
  const isWanted = (candidate: Uint8Array) => {
    expect(controller.signal.aborted).toBe(false);
    return sizeOf(candidate) > 50;
  };
  expect(await reduce(generate(3), isWanted, { signal: controller.signal, onProgress })).toBe(results[1]);
});

test("a list of steps shrinks to those that matter, which still replay", async () => {
  const original = shader("%r = OpIAdd %uint %u %u\nOpStore %word %r");
  const { binary, steps } = fuzz(original, { seed: 5, count: 60 });
  const isWanted = (candidate: Uint8Array) => has(candidate, "OpIAddCarry");
  expect(isWanted(binary)).toBe(true);
  const reduced = await reduceSteps(original, steps, isWanted);
  expect(reduced.steps.length).toBeLessThan(6);
  expect(reduced.steps.at(-1)?.kind).toBe("carry-arithmetic");
  expect(replay(original, reduced.steps)).toEqual(reduced.binary);
});

test("a loop in a continue construct can lose its only exit", async () => {
  const binary = shader(`%again = OpULessThan %bool %zero %u
    OpBranch %outer
    %outer = OpLabel
    OpLoopMerge %end %continue None
    OpBranch %continue
    %continue = OpLabel
    OpBranch %inner
    %inner = OpLabel
    OpLoopMerge %latch %next None
    OpBranchConditional %again %next %latch
    %next = OpLabel
    OpBranch %inner
    %latch = OpLabel
    OpBranchConditional %again %outer %end
    %end = OpLabel`);
  const isWanted = (candidate: Uint8Array) =>
    has(candidate, "OpLoopMerge %latch") && has(candidate, "OpBranchConditional %again %outer %end");
  const reduced = await reduce(binary, isWanted);
  expect(isWanted(reduced)).toBe(true);
  expect(sizeOf(reduced)).toBeLessThan(sizeOf(binary));
});
