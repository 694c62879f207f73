import { check } from "@spirvana/interp";
import { Decoration, decode, encode, hasDecoration, verify } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { DIALECTS, FAMILIES, fuzz, generate, isApplicable, KINDS, type Kind } from "../src/index.js";
import { named, shader } from "./support.js";

function expectSameMeaning(original: Uint8Array, variant: Uint8Array, seed: number) {
  verify(decode(variant));
  const { verdict, message, discarded } = check(original, variant, { float: "exact", seed, runs: 8, minCoverage: 0 });
  expect({ verdict, discarded }, `seed ${seed}: ${message}`).toEqual({ verdict: "same", discarded: 0 });
}

test.each(KINDS)("%s changes a module and keeps its meaning", (kind) => {
  let changed = 0;
  for (let seed = 0; changed < 3 && seed < 100; seed++) {
    const original = generate(seed, { family: FAMILIES[seed % 4], dialect: DIALECTS[seed % 3], size: 120 });
    const { binary, steps } = fuzz(original, { seed, count: 10, kinds: [kind] });
    if (steps.length === 0) continue;
    expect(binary).not.toEqual(encode(decode(original)));
    expectSameMeaning(original, binary, seed);
    changed++;
  }
  expect(changed).toBe(3);
});

test("kinds work on each other's output", () => {
  const original = shader("%r = OpIMul %uint %u %u\nOpStore %word %r");
  for (let seed = 0; seed < 15; seed++) expectSameMeaning(original, fuzz(original, { seed, count: 100 }).binary, seed);
});

test("asking whether a step applies changes nothing", () => {
  const module = decode(generate(2));
  const before = encode(module);
  const applicable = new Set<Kind>();
  for (const kind of KINDS) {
    for (let id = 1; id < module.idBound; id += 3) {
      if (isApplicable({ kind, id, fresh: module.idBound }, module)) applicable.add(kind);
    }
  }
  expect(applicable.size).toBeGreaterThan(15);
  expect(encode(module)).toEqual(before);
});

describe("preconditions", () => {
  function applies(kind: Kind, subject: string, body: string, declarations = "", offset = 0) {
    const module = decode(shader(body, declarations));
    verify(module);
    return isApplicable({ kind, id: named(module, subject).id, offset, fresh: module.idBound }, module);
  }

  test.each([
    ["a word of a buffer", "%x = OpCopyObject %uint %u", true],
    ["a variable that was written", "OpStore %local %u\n%x = OpLoad %uint %local", true],
    ["a variable that was not", "%x = OpLoad %uint %local\nOpStore %local %u", false],
    ["a shift that may be too far", "%x = OpShiftLeftLogical %uint %u %u", false],
    ["an undefined value", "%x = OpUndef %uint", false],
  ])("a select on %s becomes a branch: %j", (_, source, expected) => {
    const body = `${source}\n%c = OpIEqual %bool %x %zero\n%r = OpSelect %uint %c %u %zero`;
    expect(applies("select-as-branch", "r", body)).toBe(expected);
  });

  test("a dead break does not lead round a definition that the merge block may use", () => {
    const loop = `OpBranch %header
      %header = OpLabel
      OpLoopMerge %merge %latch None
      OpBranch %early
      %early = OpLabel
      OpBranch %test
      %test = OpLabel
      %c = OpIEqual %bool %u %zero
      OpBranchConditional %c %late %merge
      %late = OpLabel
      OpBranch %latch
      %latch = OpLabel
      OpBranch %header
      %merge = OpLabel`;
    const appliesIn = (block: string) => applies("dead-break", block, loop, "", 1);
    expect(["early", "late", "latch"].map(appliesIn)).toEqual([false, true, false]);
  });

  test("a sampled image stays in the block that uses it", () => {
    const declarations = `%float = OpTypeFloat 32
      %Image = OpTypeImage %float 2D 0 0 0 1 Unknown
      %Sampler = OpTypeSampler
      %Sampled = OpTypeSampledImage %Image
      %image = OpUndef %Image
      %sampler = OpUndef %Sampler`;
    const body = "%both = OpSampledImage %Sampled %image %sampler\n%use = OpImage %Image %both";
    expect(["both", "use"].map((at) => applies("split-block", at, body, declarations))).toEqual([true, false]);
  });
});

test("a rebuilt float may not be reassociated", () => {
  const original = shader("%r = OpConvertFToU %uint %one", "%float = OpTypeFloat 32\n%one = OpConstant %float 1");
  const module = decode(fuzz(original, { seed: 1, count: 1, kinds: ["rebuild-float"] }).binary);
  expect(hasDecoration(named(module, "r").arg0, Decoration.NoContraction)).toBe(true);
});
