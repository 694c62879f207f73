// The little of Vulkan that running one compute shader, or drawing once, takes. Every handle and pointer is 64 bits wide.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import koffi from "koffi";
import { PREFIX } from "../tools.js";

export type Handle = bigint;
/** A `number` is a 32-bit field and a `bigint` a 64-bit one. A `Buffer` stands for its address. */
export type Field = number | bigint | Buffer;

/** `VkStructureType`. */
export enum Structure {
  Application = 0,
  Instance = 1,
  DeviceQueue = 2,
  Device = 3,
  Submit = 4,
  MemoryAllocate = 5,
  Buffer = 12,
  Image = 14,
  ImageView = 15,
  ShaderModule = 16,
  ShaderStage = 18,
  VertexInputState = 19,
  InputAssemblyState = 20,
  TessellationState = 21,
  ViewportState = 22,
  RasterizationState = 23,
  MultisampleState = 24,
  ColorBlendState = 26,
  GraphicsPipeline = 28,
  ComputePipeline = 29,
  PipelineLayout = 30,
  Sampler = 31,
  DescriptorSetLayout = 32,
  DescriptorPool = 33,
  DescriptorSetAllocate = 34,
  WriteDescriptorSet = 35,
  CommandPool = 39,
  CommandBufferAllocate = 40,
  CommandBufferBegin = 42,
  Vulkan11Features = 49,
  Vulkan12Features = 51,
  Vulkan13Features = 53,
  Rendering = 1000044000,
  RenderingAttachment = 1000044001,
  PipelineRendering = 1000044002,
  Features2 = 1000059000,
  Properties2 = 1000059001,
  SubgroupProperties = 1000094000,
}

export const NULL: bigint = 0n;

/** What a struct points at lives as long as the struct. */
const pointees = new WeakMap<Buffer, readonly Field[]>();

/** Memory of its own, which does not move. */
export function bytes(contents: Uint8Array | number): Buffer {
  const buffer = Buffer.allocUnsafeSlow(Math.max(128, typeof contents === "number" ? contents : contents.length)).fill(
    0,
  );
  if (typeof contents !== "number") buffer.set(contents);
  return buffer;
}

/** A C struct or array, with each field at its natural alignment. */
export function struct(...fields: readonly Field[]): Buffer {
  const buffer = bytes(8 * fields.length);
  let offset = 0;
  for (const field of fields) {
    if (typeof field === "number") offset = buffer.writeUInt32LE(field, offset);
    else offset = buffer.writeBigUInt64LE(wide(field), offset + (offset % 8));
  }
  pointees.set(buffer, fields);
  return buffer;
}

function wide(field: bigint | Buffer): bigint {
  return typeof field === "bigint" ? field : BigInt(koffi.address(field));
}

/** Mesa's lavapipe driver, through the loader. */
export class Vulkan {
  private readonly library: ReturnType<typeof koffi.load>;

  constructor() {
    const manifests = join(PREFIX, "share", "vulkan", "icd.d");
    process.env.VK_DRIVER_FILES = join(manifests, readdirSync(manifests).find((name) => name.startsWith("lvp")) ?? "");
    process.env.MESA_SHADER_CACHE_DISABLE = "true";
    this.library = koffi.load(join(PREFIX, "lib", "libvulkan.so.1"));
  }

  /** Calls a command that returns nothing. */
  do(name: string, ...args: readonly Field[]): void {
    this.invoke(name, "void", args);
  }

  /** Calls a command that returns a `VkResult`. */
  check(name: string, ...args: readonly Field[]): void {
    const result = this.invoke(name, "int32_t", args) as number;
    if (result < 0) throw new Error(`${name} failed with ${result}`);
  }

  /** Calls a command whose last parameter receives a handle. */
  make(name: string, ...args: readonly Field[]): Handle {
    const result = bytes(8);
    this.check(name, ...args, result);
    return result.readBigUInt64LE();
  }

  /** Copies between our memory and mapped memory. */
  copy(to: Handle | Buffer, from: Handle | Buffer, size: number): void {
    this.invoke("memcpy", "void", [to, from, BigInt(size)]);
  }

  private invoke(name: string, result: string, args: readonly Field[]): unknown {
    const types = args.map((arg: Field): string =>
      typeof arg === "number" ? "uint32_t" : typeof arg === "bigint" ? "uint64_t" : "void *",
    );
    return this.library.func(name, result, types)(...args);
  }
}
