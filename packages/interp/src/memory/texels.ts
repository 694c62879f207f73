// A storage image is a memory with eight bytes for each channel, at an offset that is made of its coordinates.

import { tabulate } from "@spirvana/ir/internal";
import type { Source, Stimulus } from "../stimulus/stimulus.js";
import { fromNumber } from "../values/datum.js";
import { U32 } from "../values/scalar-type.js";

export const CHANNEL_STRIDE: number = 8;
const TEXEL_STRIDE: number = 4 * CHANNEL_STRIDE;
/** The most that x, y, z or the layer, and the sample or level can count to. */
export const TEXEL_BOUNDS: readonly number[] = [2 ** 17, 2 ** 14, 2 ** 11, 2 ** 5];
const TEXELS: string = " texels";

export function texelsKey(image: string): string {
  return image + TEXELS;
}

/** The key of the image that a memory holds the texels of, or `undefined` for other memory. */
export function imageOfKey(key: string): string | undefined {
  return key.endsWith(TEXELS) ? key.slice(0, -TEXELS.length) : undefined;
}

/** The inputs' entry for an image's width, height and depth, then its levels and samples. */
export function sizeSource(stimulus: Stimulus, image: string): Source {
  return stimulus.source(`${image} size`);
}

export function imageSize(stimulus: Stimulus, image: string, axis: number): number {
  const sizes = axis < 3 ? [3, 16, 64, 64, 96, 128, 200, 256, 1024] : [1, 4, 8];
  return Number(
    sizeSource(stimulus, image).readSlot(axis, U32, { make: (random, type) => fromNumber(type, random.pick(sizes)) }),
  );
}

export function texelOffset(coordinates: readonly number[]): number {
  return TEXEL_BOUNDS.reduceRight((offset, bound, axis) => offset * bound + (coordinates[axis] ?? 0), 0) * TEXEL_STRIDE;
}

/** The coordinates, without the zeros after y, and the channel that an offset stands for. */
export function texelAt(offset: number): { coordinates: number[]; channel: number } {
  let rest = Math.floor(offset / TEXEL_STRIDE);
  const coordinates = tabulate(TEXEL_BOUNDS.length, (axis: number): number => {
    const coordinate = rest % (TEXEL_BOUNDS[axis] as number);
    rest = Math.floor(rest / (TEXEL_BOUNDS[axis] as number));
    return coordinate;
  });
  while (coordinates.length > 2 && coordinates.at(-1) === 0) coordinates.pop();
  return { coordinates, channel: (offset % TEXEL_STRIDE) / CHANNEL_STRIDE };
}
