import { expect, test } from "vitest";
import { build, CASES, STAGES } from "./support/cases.js";
import { nagaRejection } from "./support/naga.js";
import { optimized, run, scratchFile } from "./support/programs.js";

const LANGUAGES = {
  GLSL: ["--vulkan-semantics"],
  HLSL: ["--hlsl", "--shader-model", "65"],
  MSL: ["--msl", "--msl-version", "30000"],
};

const SHADERS = [...STAGES, ...CASES].filter(({ name, isIllegal }) => !name.endsWith(".spvasm") && !isIllegal);

function languagesOf(binary: string) {
  return Object.entries(LANGUAGES).flatMap(([language, flags]) => {
    try {
      run("spirv-cross", binary, ...flags);
      return [language];
    } catch {
      return [];
    }
  });
}

test("SPIRV-Cross translates our output wherever it does spirv-opt's", () => {
  const translated = [];
  for (const shader of SHADERS) {
    const [input, theirs] = [build(shader), scratchFile("theirs.spv")];
    run("spirv-opt", "-O", "--scalar-block-layout", input, "-o", theirs);
    const wanted = languagesOf(theirs);
    expect.soft(languagesOf(optimized(input, ["-O"], shader.env)), shader.name).toEqual(expect.arrayContaining(wanted));
    translated.push(...wanted);
  }
  expect(translated.length).toBeGreaterThan(60);
});

test("naga translates our output wherever it does the input", () => {
  const accepted = SHADERS.map((shader) => ({ shader, input: build({ ...shader, env: "vulkan1.3" }) })).filter(
    ({ input }) => nagaRejection(input) === null,
  );
  for (const { shader, input } of accepted) {
    for (const flag of ["-O", "-Os"]) expect.soft(nagaRejection(optimized(input, [flag])), shader.name).toBeNull();
  }
  expect(accepted.length).toBeGreaterThan(20);
});
