// Draws a fragment shader with the interpreter and with lavapipe, on the same seeded textures and uniforms.
import { readFileSync } from "node:fs";
import { type InputValue, draw as interpret, type Picture, type Sampling } from "../../packages/interp/src/index.js";
import {
  type Binding,
  type DataType,
  decode,
  type ImageInfo,
  type Reflection,
  reflect,
  type StageVariable,
} from "../../packages/ir/src/index.js";
import { Random } from "../../packages/numeric/src/internal.js";
import { compile, scratchFile } from "./programs.js";
import type { Device } from "./vulkan/device.js";
import { draw, SIDE } from "./vulkan/draw.js";
import { type Contents, DESCRIPTOR_TYPES, resourcesOf, VIEW_TYPES } from "./vulkan/resources.js";

/** Every float input runs between these. They overhang the texture, and shrink it by a factor between two levels. */
const [LOW, HIGH]: readonly [number, number] = [-0.213, 1.171];
const LAST_LANES: readonly number[] = [0.6, 1];
const CORNERS: readonly (readonly number[])[] = [LOW, HIGH].flatMap((y) =>
  [LOW, HIGH].map((x) => [x, y, ...LAST_LANES]),
);

function isDrawable({ kind, type }: Binding): boolean {
  const isPlain = type.kind !== "image" || (type.dim in VIEW_TYPES && type.scalar === "f32" && !type.isMultisampled);
  return kind in DESCRIPTOR_TYPES && type.dimensions.length === 0 && isPlain;
}

function lanesOf({ type }: StageVariable): number | undefined {
  if (type.dimensions.length !== 0 || !("scalar" in type) || type.scalar !== "f32") return undefined;
  return type.kind === "vector" ? type.lanes : type.kind === "scalar" ? 1 : undefined;
}

/** Whether this harness can supply all that a module needs, and it has a texture and a colour to show. */
export function canDraw(binary: Uint8Array): boolean {
  const { entryPoints, bindings } = reflect(decode(binary));
  const [entry] = entryPoints;
  return (
    entry?.stage === "Fragment" &&
    entry.name === "main" &&
    entry.inputs.every((input): boolean => input.builtIn === "FragCoord" || (!input.builtIn && !!lanesOf(input))) &&
    entry.outputs.some((output): boolean => output.location === 0 && lanesOf(output) === 4) &&
    bindings.every(isDrawable) &&
    bindings.some(({ type, usedBy }): boolean => type.kind === "image" && usedBy.length !== 0)
  );
}

/** A triangle that covers the square. */
function vertexShader(inputs: readonly StageVariable[]): Uint8Array {
  const typeOf = (input: StageVariable): string => (lanesOf(input) === 1 ? "float" : `vec${lanesOf(input)}`);
  const source = `#version 450
    ${inputs.map((input, i): string => `layout(location = ${input.location}) out ${typeOf(input)} v${i};`).join("\n")}
    void main() {
      vec2 at = vec2(gl_VertexIndex << 1 & 2, gl_VertexIndex & 2);
      gl_Position = vec4(2 * at - 1, 0.5, 1);
      vec4 value = vec4(${LOW} + at * ${HIGH - LOW}, ${LAST_LANES});
      ${inputs.map((input, i): string => `v${i} = ${typeOf(input)}(value);`).join("\n")}
    }`;
  return readFileSync(compile(scratchFile("cover.vert", source)));
}

/** Waves under noise, so that every level has something to show. Each further level is the mean of the last. */
function levelsOf({ dim, isArrayed }: ImageInfo, random: Random): Picture[] {
  const isVolume = dim === "3D";
  const [side, layers] = [isVolume ? 16 : 64, isVolume ? 16 : (dim === "Cube" ? 6 : 1) * (isArrayed ? 2 : 1)];
  const phase = 7 * random.fraction();
  const data = Uint8Array.from({ length: 4 * side * side * layers }, (_, i: number): number => {
    const [x, y, channel] = [(i >> 2) % side, Math.floor(i / 4 / side), i % 4];
    return 96 + 80 * Math.sin(phase + 0.2 * x + 2 * channel) * Math.cos(0.13 * y + channel) + random.below(64);
  });
  const levels: Picture[] = [{ width: side, height: side * layers, data }];
  for (let width = side / 2; width >= 1; width /= 2) {
    const [finer, count] = [(levels.at(-1) as Picture).data, isVolume ? 8 : 4];
    const height = width * (isVolume ? width : layers);
    const mean = (_: unknown, i: number): number => {
      const row = Math.floor(i / 4 / width);
      let sum = 0;
      for (let corner = 0; corner < count; corner++) {
        const slice = (count / 4) * Math.floor(row / width) + (corner >> 2);
        const y = 2 * (slice * width + (row % width)) + ((corner >> 1) & 1);
        sum += finer[4 * (2 * (y * width + ((i >> 2) % width)) + (corner & 1)) + (i % 4)] as number;
      }
      return Math.round(sum / count);
    };
    levels.push({ width, height, data: Uint8Array.from({ length: 4 * width * height }, mean) });
  }
  return levels;
}

/** Floats from 0.2 to 1, and 1 for each integer. */
function uniformsOf({ structs }: Reflection, block: DataType, random: Random): Uint8Array {
  const size = block.kind === "struct" ? (structs[block.struct]?.size ?? 0) : 0;
  const floats = Float32Array.from({ length: 4 * Math.ceil(size / 16) }, (): number => 0.2 + 0.8 * random.fraction());
  const visit = (type: DataType, offset: number): void => {
    const [outer, ...dimensions] = type.dimensions;
    if (outer)
      for (let i = 0; i < (outer.value ?? 0); i++) visit({ ...type, dimensions }, offset + i * (outer.stride ?? 0));
    else if (type.kind === "struct")
      for (const member of structs[type.struct]?.members ?? []) visit(member.type, offset + (member.offset ?? 0));
    else if ("scalar" in type && type.scalar !== "f32")
      new Uint32Array(floats.buffer, offset, type.kind === "vector" ? type.lanes : 1).fill(1);
  };
  visit(block, 0);
  return new Uint8Array(floats.buffer);
}

/** The channels of each pixel from both, as a PNG would hold them. The interpreter makes the further levels itself. */
export function drawBoth(device: Device, binary: Uint8Array, sampling: Sampling): { ours: number[]; theirs: number[] } {
  const [reflection, random] = [reflect(decode(binary)), new Random(1)];
  const contentsOf = ({ kind, type }: Binding): Contents =>
    type.kind === "image"
      ? levelsOf(type, random)
      : kind === "sampler"
        ? undefined
        : uniformsOf(reflection, type, random);
  const bindings = new Map(reflection.bindings.map((one: Binding): [Binding, Contents] => [one, contentsOf(one)]));
  const pushed = reflection.pushConstants.map(({ type }): Uint8Array => uniformsOf(reflection, type, random))[0];
  const inputs = reflection.entryPoints[0]?.inputs.filter(({ builtIn }): boolean => !builtIn) ?? [];

  const values: Record<string, InputValue> = pushed ? { "push constants": pushed } : {};
  const samplings: Record<string, Sampling> = {};
  for (const [{ set, binding }, contents] of bindings) {
    if (contents) values[`binding ${set}.${binding}`] = Array.isArray(contents) ? contents[0] : contents;
    samplings[`binding ${set}.${binding}`] = sampling;
  }
  const { status, message, rgba } = interpret(binary, {
    width: SIDE,
    height: SIDE,
    corners: Object.fromEntries(inputs.map(({ location }) => [`location ${location}`, CORNERS])),
    inputs: { version: 1, values, sampling: samplings },
  });
  if (status !== "finished") throw new Error(message);

  const scene = { bindings, pushConstants: pushed ?? new Uint8Array(4), sampling };
  const floats = draw(device, { vert: vertexShader(inputs), frag: binary }, () => resourcesOf(device, scene));
  return { ours: [...rgba], theirs: [...Uint8ClampedArray.from(floats, (channel: number): number => 255 * channel)] };
}
