import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { afterAll, expect, test } from "vitest";
import { answerOf, specializationOf, spelled, wordsBefore } from "./support/answers.js";
import { build, CASES, type Case, STAGES } from "./support/cases.js";
import { nagaRejection } from "./support/naga.js";
import { compile, optimized, run, scratchFile } from "./support/programs.js";
import { Device } from "./support/vulkan/device.js";

const device = new Device();
afterAll(() => device.close());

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

/** How far a binary gets by way of GLSL. SPIRV-Cross can write a name outside its scope, or a wrong order, without noticing. */
function outcomeInGlsl(binary: string, shader: Case) {
  let again: Uint8Array;
  try {
    const glsl = run("spirv-cross", binary, ...LANGUAGES.GLSL, "--version", "460");
    again = readFileSync(compile(scratchFile(shader.name, glsl)));
  } catch {
    return "fails";
  }
  if (shader.expect.length === 0) return "compiles";
  const words = device.run(again, wordsBefore(shader), specializationOf(shader));
  return isDeepStrictEqual(spelled(words, shader), answerOf(shader)) ? "right" : "wrong";
}

test("SPIRV-Cross translates our output wherever it does spirv-opt's, to GLSL that compiles and is right if that is", () => {
  const translated = [];
  const outcomes = [];
  for (const shader of SHADERS) {
    const [input, theirs] = [build(shader), scratchFile("theirs.spv")];
    run("spirv-opt", "-O", "--scalar-block-layout", input, "-o", theirs);
    const wanted = languagesOf(theirs);
    translated.push(...wanted);
    for (const flag of shader.flags.includes("-Os") ? ["-O", "-Os"] : ["-O"]) {
      const [ours, label] = [optimized(input, [flag], shader.env), `${shader.name} ${flag}`];
      expect.soft(languagesOf(ours), label).toEqual(expect.arrayContaining(wanted));
      const outcome = outcomeInGlsl(ours, shader);
      outcomes.push(outcome);
      if (shader.name.startsWith("spirv-cross-")) expect.soft(outcome, label).toBe("right");
      else if (outcome === "fails" || outcome === "wrong")
        expect.soft(outcome, label).toBe(outcomeInGlsl(theirs, shader));
    }
  }
  expect(translated.length).toBeGreaterThan(60);
  expect(outcomes.filter((outcome) => outcome === "compiles").length).toBeGreaterThan(10);
  expect(outcomes.filter((outcome) => outcome === "right").length).toBeGreaterThan(20);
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
