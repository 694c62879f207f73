// A pass written outside the packages, run between theirs. Usage: main.ts FILE.spv
import { readFileSync } from "node:fs";
import { decode, encode, type Func, type Module, Op, statistics } from "@spirvana/ir";
import { functionPass, type Pass, passesOf, runPasses } from "@spirvana/passes";

/** Replaces each texture sample with opaque white, to see a scene's lighting alone or time it without its textures. */
const whiteTextures: Pass = functionPass("white-textures", (fn: Func): boolean => {
  const { constants, types } = fn.module;
  const vec4 = types.vector(types.float(32), 4);
  const samples = fn.blocks
    .flatMap((block) => block.instructions())
    .filter(({ op, type }): boolean => op === Op.ImageSampleImplicitLod && type === vec4);
  for (const sample of samples) {
    sample.replaceWith(constants.splat(vec4, constants.scalar(types.float(32), 0x3f800000)));
  }
  return samples.length > 0;
});

const bytes: Uint8Array = readFileSync(process.argv[2] ?? "examples/lighting.spv");
const module: Module = decode(bytes);
runPasses(module, [whiteTextures, ...passesOf(["-O"])], { verifyEach: true });

console.log(
  `Texture reads: ${statistics(bytes).textureReads} before, ${statistics(encode(module)).textureReads} after`,
);
