// Textures, samplers, uniform buffers and push constants for a fragment shader.
import type { Picture, Sampling } from "../../../packages/interp/src/index.js";
import type { Binding, ImageInfo } from "../../../packages/ir/src/index.js";
import { bytes, type Field, type Handle, NULL, Structure, struct } from "./api.js";
import { type Device, FLOAT_ONE } from "./device.js";
import { GENERAL_LAYOUT, GRAPHICS_BIND_POINT, type Resources } from "./draw.js";

const RGBA8_UNORM: number = 37;
const RGBA8_SRGB: number = 43;
const FRAGMENT_STAGE: number = 0x10;
const [COPIED_BUFFER_USAGE, UNIFORM_BUFFER_USAGE, SAMPLED_AND_FILLED]: readonly [number, number, number] = [1, 0x10, 6];
const CUBE_COMPATIBLE: number = 0x10;
const FLOAT_SIXTEEN: number = FLOAT_ONE + (4 << 23);
const WRAPS: readonly Sampling["wrap"][] = ["repeat", "mirror", "clamp", "border"];

/** `VkDescriptorType`. */
export const DESCRIPTOR_TYPES: Readonly<Partial<Record<Binding["kind"], number>>> = {
  sampler: 0,
  combinedImageSampler: 1,
  sampledImage: 2,
  uniformBuffer: 6,
};

/** `VkImageViewType`, without layers and with them. */
export const VIEW_TYPES: Readonly<Record<string, readonly number[]>> = { "2D": [1, 5], "3D": [2], Cube: [3, 6] };

/** A texture's levels are square, with their layers one below the other. A sampler has no contents. */
export type Contents = Uint8Array | readonly Picture[] | undefined;

export interface Scene {
  readonly bindings: ReadonlyMap<Binding, Contents>;
  readonly pushConstants: Uint8Array;
  readonly sampling: Sampling;
}

function bufferOf(device: Device, contents: Uint8Array, usage: number): Handle {
  const buffer = device.create("Buffer", Structure.Buffer, 0, BigInt(contents.length), usage, 0, 0, NULL);
  device.vulkan.copy(device.mapMemoryFor("Buffer", buffer), bytes(contents), contents.length);
  return buffer;
}

function viewOf(device: Device, { dim, isArrayed }: ImageInfo, levels: readonly Picture[], format: number): Handle {
  const isVolume = dim === "3D";
  const extentOf = ({ width, height }: Picture): number[] => [width, width, isVolume ? height / width : 1];
  const first = levels[0] as Picture;
  const layers = isVolume ? 1 : first.height / first.width;
  const shape = [isVolume ? 2 : 1, format, ...extentOf(first), levels.length, layers, 1, 0];
  const flags = dim === "Cube" ? CUBE_COMPATIBLE : 0;
  const image = device.create("Image", Structure.Image, flags, ...shape, SAMPLED_AND_FILLED, 0, 0, NULL, 0);
  device.mapMemoryFor("Image", image);
  device.submit((commands: Handle): void => {
    for (const [index, level] of levels.entries()) {
      const source = bufferOf(device, level.data as Uint8Array, COPIED_BUFFER_USAGE);
      const region = struct(0n, 0, 0, 1, index, 0, layers, 0, 0, 0, ...extentOf(level));
      device.vulkan.do("vkCmdCopyBufferToImage", commands, source, image, GENERAL_LAYOUT, 1, region);
    }
  });
  const [type, all] = [VIEW_TYPES[dim]?.[Number(isArrayed)] as number, [1, 0, levels.length, 0, layers]];
  return device.create("ImageView", Structure.ImageView, 0, image, type, format, 0, 0, 0, 0, ...all);
}

function samplerOf(device: Device, { filter = "linear", mipmap = filter, wrap = "repeat" }: Sampling): Handle {
  const filters = [filter, filter, mipmap].map((kind): number => Number(kind === "linear"));
  const wraps = new Array<number>(3).fill(WRAPS.indexOf(wrap));
  const levels = [0, mipmap === "none" ? 0 : FLOAT_SIXTEEN];
  return device.create("Sampler", Structure.Sampler, 0, ...filters, ...wraps, 0, 0, 0, 0, 0, ...levels, 0, 0);
}

export function resourcesOf(device: Device, { bindings, pushConstants, sampling }: Scene): Resources {
  const { vulkan } = device;
  const typeOf = ({ kind }: Binding): number => DESCRIPTOR_TYPES[kind] as number;
  const all = [...bindings.keys()];
  const layouts = Array.from({ length: 1 + Math.max(...all.map(({ set }): number => set)) }, (_, index): Handle => {
    const own = all.filter(({ set }): boolean => set === index);
    const entries = own.flatMap((one: Binding): Field[] => [one.binding, typeOf(one), 1, FRAGMENT_STAGE, NULL]);
    return device.create("DescriptorSetLayout", Structure.DescriptorSetLayout, 0, own.length, struct(...entries));
  });
  const sizes = struct(...all.flatMap((one: Binding): number[] => [typeOf(one), 1]));
  const pool = device.create("DescriptorPool", Structure.DescriptorPool, 0, layouts.length, all.length, sizes);
  const sets = layouts.map(
    (layout: Handle): Handle =>
      vulkan.make(
        "vkAllocateDescriptorSets",
        device.device,
        struct(Structure.DescriptorSetAllocate, NULL, pool, 1, struct(layout)),
      ),
  );
  const [sampler, format] = [samplerOf(device, sampling), sampling.srgb ? RGBA8_SRGB : RGBA8_UNORM];
  for (const [one, contents] of bindings) {
    const view = Array.isArray(contents) ? viewOf(device, one.type as ImageInfo, contents, format) : NULL;
    const range =
      contents instanceof Uint8Array
        ? struct(bufferOf(device, contents, UNIFORM_BUFFER_USAGE), 0n, BigInt(contents.length))
        : NULL;
    const place = [sets[one.set] as Handle, one.binding, 0, 1, typeOf(one)];
    const write = struct(
      Structure.WriteDescriptorSet,
      NULL,
      ...place,
      struct(sampler, view, GENERAL_LAYOUT),
      range,
      NULL,
    );
    vulkan.do("vkUpdateDescriptorSets", device.device, 1, write, 0, NULL);
  }
  const pushed = [FRAGMENT_STAGE, 0, pushConstants.length];
  const parts = [layouts.length, struct(...layouts), 1, struct(...pushed)];
  const layout = device.create("PipelineLayout", Structure.PipelineLayout, 0, ...parts);
  const bind = (commands: Handle): void => {
    const bound = [0, sets.length, struct(...sets), 0, NULL];
    vulkan.do("vkCmdBindDescriptorSets", commands, GRAPHICS_BIND_POINT, layout, ...bound);
    vulkan.do("vkCmdPushConstants", commands, layout, ...pushed, bytes(pushConstants));
  };
  return { layout, bind };
}
