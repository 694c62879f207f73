import { bytes, type Field, type Handle, NULL, Structure, struct } from "./api.js";
import { type Device, FLOAT_ONE } from "./device.js";

export const SIDE: number = 32;
const FLOAT_SIDE: number = new Uint32Array(Float32Array.of(SIDE).buffer)[0] as number;
const RGBA32_FLOAT: number = 109;
const TWO_DIMENSIONS: number = 1;
const LINEAR_TILING: number = 1;
const COLOR_ATTACHMENT_USAGE: number = 0x10;
export const GENERAL_LAYOUT: number = 1;
const LOAD_CLEAR: number = 1;
export const GRAPHICS_BIND_POINT: number = 0;
const TRIANGLE_LIST: number = 3;
const PATCH_LIST: number = 10;
const ALL_CHANNELS: number = 0xf;

/** `VkShaderStageFlagBits`, by glslang's extension for the stage. */
const STAGE_BITS: Readonly<Record<string, number>> = { vert: 1, tesc: 2, tese: 4, geom: 8, frag: 16 };

/** Binaries by their stage's extension. They have no vertex attributes. */
export type Stages = Readonly<Record<string, Uint8Array>>;

/** What a pipeline's shaders read. */
export interface Resources {
  readonly layout: Handle;
  bind(commands: Handle): void;
}

function nothingOn(device: Device): Resources {
  return { layout: device.create("PipelineLayout", Structure.PipelineLayout, 0, 0, NULL, 0, NULL), bind(): void {} };
}

/** Draws three vertices on a cleared square, and gives each pixel's four channels. Lavapipe has no layouts to change. */
export function draw(device: Device, stages: Stages, resourcesOn: (device: Device) => Resources = nothingOn): number[] {
  const { vulkan } = device;
  return device.withObjects((): number[] => {
    const shape = [TWO_DIMENSIONS, RGBA32_FLOAT, SIDE, SIDE, 1, 1, 1, 1];
    const image = device.create(
      "Image",
      Structure.Image,
      0,
      ...shape,
      LINEAR_TILING,
      COLOR_ATTACHMENT_USAGE,
      0,
      0,
      NULL,
      0,
    );
    const mapped = device.mapMemoryFor("Image", image);
    const [sameChannels, allColour] = [
      [0, 0, 0, 0],
      [1, 0, 1, 0, 1],
    ];
    const view = device.create(
      "ImageView",
      Structure.ImageView,
      0,
      image,
      TWO_DIMENSIONS,
      RGBA32_FLOAT,
      ...sameChannels,
      ...allColour,
    );
    const target = struct(
      Structure.RenderingAttachment,
      NULL,
      view,
      GENERAL_LAYOUT,
      0,
      NULL,
      0,
      LOAD_CLEAR,
      0,
      0,
      0,
      0,
      0,
    );
    const resources = resourcesOn(device);
    const pipeline = pipelineOf(device, stages, resources.layout);
    device.submit((commands: Handle): void => {
      const rendering = struct(Structure.Rendering, NULL, 0, 0, 0, SIDE, SIDE, 1, 0, 1, target, NULL, NULL);
      vulkan.do("vkCmdBeginRendering", commands, rendering);
      vulkan.do("vkCmdBindPipeline", commands, GRAPHICS_BIND_POINT, pipeline);
      resources.bind(commands);
      vulkan.do("vkCmdDraw", commands, 3, 1, 0, 0);
      vulkan.do("vkCmdEndRendering", commands);
    });
    const pixels = bytes(16 * SIDE * SIDE);
    vulkan.copy(pixels, mapped, pixels.length);
    return [...new Float32Array(pixels.buffer)];
  });
}

function pipelineOf(device: Device, stages: Stages, layout: Handle): Handle {
  const state = (type: Structure, ...fields: readonly Field[]): Buffer => struct(type, NULL, 0, ...fields);
  const shaders = Object.entries(stages).map(([stage, binary]) => device.stage(STAGE_BITS[stage] as number, binary));
  const viewport = struct(0, 0, FLOAT_SIDE, FLOAT_SIDE, 0, FLOAT_ONE);
  const description = struct(
    Structure.GraphicsPipeline,
    struct(Structure.PipelineRendering, NULL, 0, 1, struct(RGBA32_FLOAT), 0, 0),
    0,
    shaders.length,
    struct(...shaders.flat()),
    state(Structure.VertexInputState, 0, NULL, 0, NULL),
    state(Structure.InputAssemblyState, "tesc" in stages ? PATCH_LIST : TRIANGLE_LIST, 0),
    state(Structure.TessellationState, 3),
    state(Structure.ViewportState, 1, viewport, 1, struct(0, 0, SIDE, SIDE)),
    state(Structure.RasterizationState, 0, 0, 0, 0, 0, 0, 0, 0, 0, FLOAT_ONE),
    state(Structure.MultisampleState, 1, 0, 0, NULL, 0, 0),
    NULL,
    state(Structure.ColorBlendState, 0, 0, 1, struct(0, 0, 0, 0, 0, 0, 0, ALL_CHANNELS), 0, 0, 0, 0),
    NULL,
    layout,
    NULL,
    0,
    NULL,
    0,
  );
  return device.pipeline("Graphics", description);
}
