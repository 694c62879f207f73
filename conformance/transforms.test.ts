import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { binaryOf, runCase } from "../packages/passes/test/transform/case.js";
import { CASES } from "../packages/passes/test/transform/cases/index.js";
import { compile, listing, optimized, run, scratchFile, spirvana, wordsOf } from "./support/programs.js";

const validate = (binary: Uint8Array) => run("spirv-val", scratchFile("case.spv", binary));

describe.each(Object.entries(CASES))("%s", (_subject, cases) => {
  const accepted = cases.filter(({ error }) => !error);
  test.each(accepted)("$flags gives a valid module: $name", (entry) => {
    if (!entry.illegal) validate(binaryOf(entry));
    validate(runCase(entry).binary);
  });
});

const HLSL = join(import.meta.dirname, "hlsl");
// Each resource in these shaders is used, glslang's counters aside, so a missing one was mistaken for another.
const bindingsOf = (binary: string) =>
  listing(binary)
    .match(/%(?!\w*_count)\w+ Binding \d+/g)
    ?.sort();
const effectsOf = (binary: string) =>
  new Set(wordsOf(binary).flatMap((word) => /^Op(ImageSample|ImageWrite|Kill)/.exec(word)?.[0] ?? []));
// The interpreter cannot compare across a change of binding layout, of interpolant, or from implicit to explicit gradients.
const INCOMPARABLE = /^(array-of-arrays|interpolation|chosen-per-pixel)\./;

describe.each(readdirSync(HLSL))("%s", (name) => {
  test.each([{ debug: [] }, { debug: ["-gVS"] }])(
    "compiled with $debug is legal only after --legalize-hlsl",
    ({ debug }) => {
      const stage = name.split(".")[1] as string;
      const before = compile(join(HLSL, name), "vulkan1.1", ["-D", "-Od", "-e", "main", "-S", stage, ...debug]);
      expect(() => run("spirv-val", "--target-env", "vulkan1.1", before)).toThrow(/error/);
      for (const flags of [["--legalize-hlsl"], ["--legalize-hlsl", "-O"]]) {
        const after = optimized(before, flags, "vulkan1.1");
        expect(effectsOf(after)).toEqual(effectsOf(before));
        const isPlain = debug.length === 0 && flags.length === 1;
        if (isPlain && !INCOMPARABLE.test(name)) expect(spirvana("check", before, after)).toMatch(/no difference/);
        expect(bindingsOf(after)).toEqual(bindingsOf(before));
      }
    },
  );
});

test("--upgrade-memory-model writes nothing newer than --target-env", () => {
  const input = scratchFile("old.spv", binaryOf({ code: "", minor: 0 }));
  const upgrade = (env: string) => optimized(input, ["--upgrade-memory-model", `--target-env=${env}`], env);
  expect(() => upgrade("vulkan1.0")).toThrow(/needs SPIR-V 1\.3, and the target environment takes none after 1\.0/);
  expect(listing(upgrade("vulkan1.1"))).toContain("OpMemoryModel Logical Vulkan");
});
