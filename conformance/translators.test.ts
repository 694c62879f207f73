import { expect, test } from "vitest";
import { build, CASES, STAGES } from "./support/cases.js";
import { nagaRejection } from "./support/naga.js";
import { compile, optimized, run, scratchFile } from "./support/programs.js";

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

/** SPIRV-Cross can write a name outside its scope without noticing. */
function givesValidGlsl(binary: string, name: string) {
  try {
    compile(scratchFile(name, run("spirv-cross", binary, ...LANGUAGES.GLSL, "--version", "460")));
    return true;
  } catch {
    return false;
  }
}

test("SPIRV-Cross translates our output wherever it does spirv-opt's, to GLSL that compiles if that does", () => {
  const translated = [];
  let compiled = 0;
  for (const shader of SHADERS) {
    const [input, theirs] = [build(shader), scratchFile("theirs.spv")];
    run("spirv-opt", "-O", "--scalar-block-layout", input, "-o", theirs);
    const [wanted, ours] = [languagesOf(theirs), optimized(input, ["-O"], shader.env)];
    expect.soft(languagesOf(ours), shader.name).toEqual(expect.arrayContaining(wanted));
    translated.push(...wanted);
    if (givesValidGlsl(ours, shader.name)) compiled++;
    else expect.soft(givesValidGlsl(theirs, shader.name), shader.name).toBe(false);
  }
  expect(translated.length).toBeGreaterThan(60);
  expect(compiled).toBeGreaterThan(20);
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
