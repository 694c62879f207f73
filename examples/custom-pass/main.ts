// A pass written outside the packages, run between theirs. Usage: main.ts FILE.spv
import { readFileSync } from "node:fs";
import { bodyOf, builderReplacing, decode, encode, type Func, type Module, Op, statistics } from "@spirvana/ir";
import { functionPass, type Pass, runPasses, speedPreset } from "@spirvana/passes";

/** Replaces each texture sample with opaque white, to see a scene's lighting alone or time it without its textures. */
const whiteTextures: Pass = functionPass("white-textures", (fn: Func): boolean => {
  const { types } = fn.module;
  const vec4 = types.vector(types.float(32), 4);
  const samples = bodyOf(fn).filter(({ op, type }): boolean => op === Op.ImageSampleImplicitLod && type === vec4);
  for (const sample of samples) builderReplacing(sample).replace([1, 1, 1, 1]);
  return samples.length > 0;
});

const bytes: Uint8Array = readFileSync(process.argv[2] ?? "examples/lighting.spv");
const module: Module = decode(bytes);
runPasses(module, [whiteTextures, speedPreset], { verifyEach: true });

console.log(
  `Texture reads: ${statistics(bytes).textureReads} before, ${statistics(encode(module)).textureReads} after`,
);
