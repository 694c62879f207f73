import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import type { Sampling } from "../packages/interp/src/index.js";
import { canDraw, drawBoth } from "./support/pictures.js";
import { compile, scratchFile } from "./support/programs.js";
import { Device } from "./support/vulkan/device.js";

const device = new Device();
afterAll(() => device.close());

/** Of 255. Lavapipe blends 8-bit texels with 8-bit weights, and approximates the logarithm in a level of detail. */
const TOLERANCE = 4;

function gapsOf(binary: Uint8Array, sampling: Sampling) {
  const { ours, theirs } = drawBoth(device, binary, sampling);
  return { gaps: ours.map((channel, i) => Math.abs(channel - (theirs[i] as number))), shades: new Set(theirs).size };
}

const READS: [sampler: string, read: string, sampling: Sampling][] = [
  ...(["repeat", "mirror", "clamp", "border"] as const).flatMap((wrap): typeof READS => [
    ["2D", "texture(t, at.xy)", { wrap }],
    ["2D", "texture(t, at.xy)", { wrap, filter: "nearest" }],
  ]),
  ["2D", "texture(t, at.xy)", { mipmap: "none" }],
  ["2D", "texture(t, at.xy)", { mipmap: "nearest" }],
  ["2D", "texture(t, at.xy)", { srgb: true, mipmap: "none" }],
  ["2D", "texture(t, at.xy / 8)", {}],
  ["2D", "texture(t, at.xy, 1.25)", {}],
  ["2D", "textureLod(t, at.xy, 4 * at.x)", {}],
  ["2D", "textureGrad(t, at.xy, vec2(0.05, 0), vec2(0, 0.02))", {}],
  ["2D", "textureProj(t, at.xyz)", {}],
  ["2D", "textureOffset(t, at.xy, ivec2(3, -2))", {}],
  ["2D", "textureGather(t, at.xy, 1)", {}],
  ["2D", "texelFetch(t, ivec2(gl_FragCoord), 1) * textureSize(t, 2).x / 16", {}],
  ["2DArray", "texture(t, vec3(at.xy, 2 * at.x))", {}],
  ["3D", "texture(t, vec3(at.xy, at.x * 0.7))", {}],
  ["Cube", "textureLod(t, vec3(sin(5 * at.x), 2 * at.y - 1, cos(5 * at.x)), 1.5)", {}],
];

test.each(READS)("on a sampler%s, %s with %j draws what lavapipe draws", (sampler, read, sampling) => {
  const source = `#version 450
    layout(binding = 0) uniform sampler${sampler} t;
    layout(location = 0) in vec4 at;
    layout(location = 0) out vec4 colour;
    void main() { colour = ${read}; }`;
  const { gaps, shades } = gapsOf(readFileSync(compile(scratchFile("read.frag", source))), sampling);
  expect(shades).toBeGreaterThan(100);
  expect(Math.max(...gaps)).toBeLessThanOrEqual(TOLERANCE);
});

// With PICTURES=FOLDER, so does each fragment shader there that has a texture. A test or a power in one can magnify
// a small gap, so one channel in a hundred may lie further off.
const { PICTURES: folder } = process.env;
if (folder) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".spv"));
  test.each(names.filter((name) => canDraw(readFileSync(join(folder, name)))))("%s", (name) => {
    const { gaps } = gapsOf(readFileSync(join(folder, name)), {});
    expect(gaps.filter((gap) => gap > TOLERANCE).length).toBeLessThanOrEqual(gaps.length / 100);
  });
}
