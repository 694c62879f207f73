import { bytes, type Field, type Handle, NULL, Structure, struct, Vulkan } from "./api.js";

const VULKAN_1_3: number = (1 << 22) | (3 << 12);
const STORAGE_BUFFER_USAGE: number = 0x20;
const STORAGE_BUFFER_DESCRIPTOR: number = 7;
const COMPUTE_STAGE: number = 0x20;
const COMPUTE_BIND_POINT: number = 1;
export const FLOAT_ONE: number = 0x3f800000;

/** Lavapipe has one queue, and one memory type that is host-visible and coherent. */
export class Device {
  /** How many invocations make a subgroup on this processor. */
  readonly subgroupSize: number;
  readonly vulkan = new Vulkan();
  private readonly instance: Handle;
  readonly device: Handle;
  private readonly queue: Handle;
  private readonly disposals: (() => void)[] = [];

  constructor() {
    const { vulkan } = this;
    const application = struct(Structure.Application, NULL, NULL, 0, NULL, 0, VULKAN_1_3);
    this.instance = vulkan.make(
      "vkCreateInstance",
      struct(Structure.Instance, NULL, 0, application, 0, NULL, 0, NULL),
      NULL,
    );
    const physical = vulkan.make("vkEnumeratePhysicalDevices", this.instance, struct(1));

    // Every feature that it has is switched on.
    const chain = (type: Structure, next: Field): Buffer => struct(type, next, ...new Array<number>(256).fill(0));
    const features = [
      Structure.Vulkan13Features,
      Structure.Vulkan12Features,
      Structure.Vulkan11Features,
      Structure.Features2,
    ].reduce<Field>((next, type) => chain(type, next), NULL);
    vulkan.do("vkGetPhysicalDeviceFeatures2", physical, features);
    const subgroups = chain(Structure.SubgroupProperties, NULL);
    vulkan.do("vkGetPhysicalDeviceProperties2", physical, chain(Structure.Properties2, subgroups));
    this.subgroupSize = subgroups.readUInt32LE(16);

    const queues = struct(Structure.DeviceQueue, NULL, 0, 0, 1, struct(FLOAT_ONE));
    this.device = vulkan.make(
      "vkCreateDevice",
      physical,
      struct(Structure.Device, features, 0, 1, queues, 0, NULL, 0, NULL, NULL),
      NULL,
    );
    const queue = bytes(8);
    vulkan.do("vkGetDeviceQueue", this.device, 0, 0, queue);
    this.queue = queue.readBigUInt64LE();
  }

  /** Runs one workgroup of `main` on a storage buffer at set 0, binding 0, and gives the buffer's words afterwards. */
  run(binary: Uint8Array, words: readonly number[], specialization: ReadonlyMap<number, number>): number[] {
    const size = 4 * words.length;
    return this.withObjects((): number[] => {
      const buffer = this.create("Buffer", Structure.Buffer, 0, BigInt(size), STORAGE_BUFFER_USAGE, 0, 0, NULL);
      const mapped = this.mapMemoryFor("Buffer", buffer);
      const contents = struct(...words);
      this.vulkan.copy(mapped, contents, size);
      this.dispatch(binary, specialization, struct(buffer, 0n, BigInt(size)));
      this.vulkan.copy(contents, mapped, size);
      return words.map((_, index: number): number => contents.readUInt32LE(4 * index));
    });
  }

  close(): void {
    this.vulkan.do("vkDestroyDevice", this.device, NULL);
    this.vulkan.do("vkDestroyInstance", this.instance, NULL);
  }

  private dispatch(binary: Uint8Array, specialization: ReadonlyMap<number, number>, range: Buffer): void {
    const { vulkan, device } = this;
    const binding = struct(0, STORAGE_BUFFER_DESCRIPTOR, 1, COMPUTE_STAGE, NULL);
    const setLayout = this.create("DescriptorSetLayout", Structure.DescriptorSetLayout, 0, 1, binding);
    const layout = this.create("PipelineLayout", Structure.PipelineLayout, 0, 1, struct(setLayout), 0, NULL);
    const pipeline = this.computePipeline(binary, specialization, layout);
    const sets = this.create("DescriptorPool", Structure.DescriptorPool, 0, 1, 1, struct(STORAGE_BUFFER_DESCRIPTOR, 1));
    const set = vulkan.make(
      "vkAllocateDescriptorSets",
      device,
      struct(Structure.DescriptorSetAllocate, NULL, sets, 1, struct(setLayout)),
    );
    const write = struct(
      Structure.WriteDescriptorSet,
      NULL,
      set,
      0,
      0,
      1,
      STORAGE_BUFFER_DESCRIPTOR,
      NULL,
      range,
      NULL,
    );
    vulkan.do("vkUpdateDescriptorSets", device, 1, write, 0, NULL);

    this.submit((commands: Handle): void => {
      vulkan.do("vkCmdBindPipeline", commands, COMPUTE_BIND_POINT, pipeline);
      vulkan.do("vkCmdBindDescriptorSets", commands, COMPUTE_BIND_POINT, layout, 0, 1, struct(set), 0, NULL);
      vulkan.do("vkCmdDispatch", commands, 1, 1, 1);
    });
  }

  private computePipeline(binary: Uint8Array, specialization: ReadonlyMap<number, number>, layout: Handle): Handle {
    const entries = [...specialization.keys()].flatMap((id: number, index: number): Field[] => [id, 4 * index, 4n]);
    const { size } = specialization;
    const constants = struct(size, struct(...entries), BigInt(4 * size), struct(...specialization.values()));
    // The stage is a struct within the struct, and so starts at a multiple of eight.
    const stage = [0, ...this.stage(COMPUTE_STAGE, binary, constants)];
    return this.pipeline("Compute", struct(Structure.ComputePipeline, NULL, 0, ...stage, layout, NULL, 0));
  }

  /** Does some work, and then destroys the objects that it made. */
  withObjects<T>(work: () => T): T {
    try {
      return work();
    } finally {
      while (this.disposals.length > 0) this.disposals.pop()?.();
    }
  }

  /** The fields of a stage whose entry point is `main`. */
  stage(bit: number, binary: Uint8Array, constants: Field = NULL): Field[] {
    const shader = this.create("ShaderModule", Structure.ShaderModule, 0, BigInt(binary.length), bytes(binary));
    return [Structure.ShaderStage, NULL, 0, bit, shader, bytes(Buffer.from("main")), constants];
  }

  pipeline(kind: "Compute" | "Graphics", description: Buffer): Handle {
    const pipeline = this.vulkan.make(`vkCreate${kind}Pipelines`, this.device, NULL, 1, description, NULL);
    this.disposals.push((): void => this.vulkan.do("vkDestroyPipeline", this.device, pipeline, NULL));
    return pipeline;
  }

  /** Gives a buffer or an image memory of its own, and that memory's address. */
  mapMemoryFor(kind: "Buffer" | "Image", resource: Handle): Handle {
    const { vulkan, device } = this;
    const needs = bytes(24);
    vulkan.do(`vkGet${kind}MemoryRequirements`, device, resource, needs);
    const size = needs.readBigUInt64LE();
    const memory = vulkan.make("vkAllocateMemory", device, struct(Structure.MemoryAllocate, NULL, size, 0), NULL);
    this.disposals.push((): void => vulkan.do("vkFreeMemory", device, memory, NULL));
    vulkan.check(`vkBind${kind}Memory`, device, resource, memory, 0n);
    return vulkan.make("vkMapMemory", device, memory, 0n, size, 0);
  }

  /** Records commands, runs them and waits for them. */
  submit(record: (commands: Handle) => void): void {
    const { vulkan, device, queue } = this;
    const pool = this.create("CommandPool", Structure.CommandPool, 0, 0);
    const request = struct(Structure.CommandBufferAllocate, NULL, pool, 0, 1);
    const commands = vulkan.make("vkAllocateCommandBuffers", device, request);
    vulkan.check("vkBeginCommandBuffer", commands, struct(Structure.CommandBufferBegin, NULL, 0, NULL));
    record(commands);
    vulkan.check("vkEndCommandBuffer", commands);
    const batch = struct(Structure.Submit, NULL, 0, NULL, NULL, 1, struct(commands), 0, NULL);
    vulkan.check("vkQueueSubmit", queue, 1, batch, NULL);
    vulkan.check("vkQueueWaitIdle", queue);
  }

  /** Makes an object that lasts until `withObjects` ends. `fields` follow `sType` and `pNext`. */
  create(kind: string, type: Structure, ...fields: readonly Field[]): Handle {
    const handle = this.vulkan.make(`vkCreate${kind}`, this.device, struct(type, NULL, ...fields), NULL);
    this.disposals.push((): void => this.vulkan.do(`vkDestroy${kind}`, this.device, handle, NULL));
    return handle;
  }
}
