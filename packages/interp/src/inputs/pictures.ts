// Pictures as the contents of images, and how they are sampled.
import { Dim, type Instruction } from "@spirvana/ir";
import { sizeSource, texelAt, texelsKey } from "../memory/texels.js";
import type { Stimulus } from "../stimulus/stimulus.js";
import type { Sampling } from "../textures/sampler.js";
import { type Picture, scaleOf, Texture, type TextureShape } from "../textures/texture.js";
import { fromNumber } from "../values/datum.js";
import { InputError } from "../values/error.js";
import { U32 } from "../values/scalar-type.js";
import { atLeast, flag, isCount, isRecord, oneOf, validateFields } from "./fields.js";

export function isPicture(value: unknown): value is Picture {
  return isRecord(value) && "width" in value && ArrayBuffer.isView(value.data);
}

export function validateSampling(json: Record<string, unknown>, path: string): void {
  validateFields(json, path, {
    filter: oneOf("linear", "nearest"),
    mipmap: oneOf("linear", "nearest", "none"),
    wrap: oneOf("repeat", "mirror", "clamp", "border"),
    compare: oneOf("less", "less-or-equal", "greater", "greater-or-equal"),
    srgb: flag,
    layers: atLeast(1),
  });
}

export function validatePicture({ width, height, data }: Picture, path: string, layers: number = 1): void {
  if (!isCount(width, 1) || !isCount(height, 1) || data.length !== 4 * width * height) {
    throw new InputError(`${path} must have a width, a height, and four numbers for each pixel`);
  }
  if (height % layers !== 0) throw new InputError(`${path} has ${height} rows, which make no ${layers} layers`);
}

function textureOf(picture: Picture, imageType: Instruction, sampling: Sampling, path: string): Texture {
  const [dim, , isArrayed] = imageType.literals;
  const shape: TextureShape = dim === Dim.Cube ? "cube" : dim === Dim.Dim3D ? "volume" : "flat";
  const { width, height, levels = [] } = picture;
  const squares = height % width === 0 ? height / width : 1;
  const layers = sampling.layers ?? (isArrayed || shape !== "flat" ? squares : 1);
  validatePicture(picture, path, layers);
  for (const [i, level] of levels.entries()) {
    validatePicture(level, `level ${i + 1} of ${path}`, shape === "volume" ? Math.max(1, layers >> (i + 1)) : layers);
  }
  if (shape === "cube" && (layers % 6 !== 0 || layers !== squares)) {
    throw new InputError(`${path} is a cube, so its picture must have six square faces, one below the other`);
  }
  return new Texture(picture, shape, layers, sampling.srgb ?? false);
}

/** The picture serves samples, and is what the image's texels hold when the run begins. */
export function putPicture(
  stimulus: Stimulus,
  key: string,
  imageType: Instruction,
  picture: Picture,
  path: string,
): void {
  const texture = textureOf(picture, imageType, stimulus.sampling.get(key.split("[")[0] as string) ?? {}, path);
  stimulus.textures = new Map(stimulus.textures).set(key, texture);
  const [width, height, layers] = texture.level(0).size;
  const isStorage = imageType.literal(4) === 2;
  const depth = texture.shape === "cube" && !isStorage ? layers / 6 : layers;
  for (const [axis, size] of [width, height, depth, texture.levelCount, 1].entries()) {
    sizeSource(stimulus, key).cells.put(axis, U32, size);
  }
  const scale = scaleOf(picture);
  stimulus.source(texelsKey(key)).bulks.push((offset, type) => {
    const { coordinates, channel } = texelAt(offset);
    const [x = 0, y = 0, layer = 0] = coordinates;
    const value = picture.data[4 * (x + width * (y + height * layer)) + channel] ?? 0;
    return fromNumber(type, type.format ? value / scale : Math.round(value) || 0);
  });
}
