import { Capability, MemoryModel, Op, StorageClass } from "@spirvana/ir";
import { enumerantName, wordsToString } from "@spirvana/ir/internal";
import { dotted } from "../../environments.js";
import { requirementOf } from "../../grammar/requirements.js";
import { storageName } from "../../model/queries.js";
import type { Target } from "../../model/target.js";
import type { On } from "../../model/validation.js";

/** The capabilities that Vulkan does not take without an extension, besides those that imply `Kernel`. */
const NOT_VULKAN: readonly Capability[] = [
  Capability.Addresses,
  Capability.Linkage,
  Capability.GenericPointer,
  Capability.Groups,
  Capability.AtomicStorage,
  Capability.ImageRect,
  Capability.SampledRect,
];

/** The capabilities that OpenCL takes without an extension, by the release that brought them. */
const OPENCL: readonly (readonly [release: number, capabilities: readonly Capability[]])[] = [
  [12, [Capability.Addresses, Capability.Float16Buffer, Capability.Int64, Capability.Int16, Capability.Int8]],
  [12, [Capability.Kernel, Capability.Linkage, Capability.Vector16, Capability.Float16, Capability.Float64]],
  [12, [Capability.ImageBasic, Capability.LiteralSampler, Capability.Sampled1D, Capability.Image1D]],
  [12, [Capability.SampledBuffer, Capability.ImageBuffer, Capability.Int64Atomics, Capability.ImageMipmap]],
  [20, [Capability.DeviceEnqueue, Capability.GenericPointer, Capability.Groups, Capability.Pipes]],
  [20, [Capability.ImageReadWrite]],
  [22, [Capability.SubgroupDispatch, Capability.PipeStorage, Capability.NamedBarrier]],
];

/** The extensions that are written against a later SPIR-V than 1.0. */
const EXTENSION_VERSIONS: ReadonlyMap<string, number> = new Map([
  ["SPV_KHR_vulkan_memory_model", 0x10300],
  ["SPV_QCOM_cooperative_matrix_conversion", 0x10300],
  ["SPV_KHR_workgroup_memory_explicit_layout", 0x10400],
  ["SPV_EXT_mesh_shader", 0x10400],
  ["SPV_NV_shader_invocation_reorder", 0x10400],
  ["SPV_EXT_shader_invocation_reorder", 0x10400],
]);

const NOT_VULKAN_STORAGE: readonly StorageClass[] = [
  StorageClass.CrossWorkgroup,
  StorageClass.Generic,
  StorageClass.AtomicCounter,
];

/** What the module's preamble declares, against itself and against the client API. */
export function checkPreamble(v: Target): void {
  const { module, environment } = v;
  const { name: env } = environment;
  if (module.version > environment.version) {
    v.report(1, "environment-version", { found: dotted(module.version), env, newest: dotted(environment.version) });
  }
  for (const capability of module.capabilities) {
    if (isTaken(capability, v)) continue;
    v.report(null, "environment-capability", { capability: enumerantName("Capability", capability), env });
  }
  for (const extension of module.extensions) {
    const since = EXTENSION_VERSIONS.get(extension) ?? 0;
    if (module.version < since) v.report(null, "extension-version", { extension, since: dotted(since) });
  }
  checkModels(v);
  if (module.version >= 0x10600 || module.extensions.has("SPV_KHR_non_semantic_info")) return;
  for (const set of module.imports) {
    if (!wordsToString(set.literals).startsWith("NonSemantic.")) continue;
    v.report(set, "version-or-extension", {
      what: "a non-semantic set",
      choices: ["SPIR-V 1.6", "SPV_KHR_non_semantic_info"],
    });
  }
}

function isTaken(capability: Capability, v: Target): boolean {
  const { release, isEmbedded } = v.environment;
  if (!v.isVulkan && !v.isOpenCl) return true;
  const { extensions } = requirementOf("Capability", capability);
  if (extensions.some((name): boolean => v.module.extensions.has(name))) return true;
  if (v.isVulkan) return !NOT_VULKAN.includes(capability) && !isForKernels(capability);
  if (isEmbedded && capability === Capability.Int64) return false;
  return OPENCL.some(([since, capabilities]): boolean => release >= since && capabilities.includes(capability));
}

function isForKernels(capability: Capability): boolean {
  return capability === Capability.Kernel || requirementOf("Capability", capability).capabilities.some(isForKernels);
}

function checkModels(v: Target): void {
  const { addressingModel, memoryModel } = v.module;
  const { name: env } = v.environment;
  if (v.isVulkan ? !v.isLogical : v.isOpenCl && v.isLogical) {
    v.report(null, "addressing-model", { model: enumerantName("AddressingModel", addressingModel), env });
  }
  if (v.isOpenCl && memoryModel !== MemoryModel.OpenCL) {
    v.report(null, "memory-model", { model: enumerantName("MemoryModel", memoryModel), env });
  }
  const hasVulkanModel = v.has(Capability.VulkanMemoryModel);
  if (hasVulkanModel && memoryModel !== MemoryModel.Vulkan) v.report(null, "vulkan-memory-model");
  if (v.isShader && v.module.capabilities.has(Capability.CooperativeMatrixKHR) && !hasVulkanModel) {
    v.report(null, "capability", { what: "cooperative matrices in a shader", capabilities: "VulkanMemoryModel" });
  }
  const hasAddressMode = v.module.modes.some(({ op }): boolean => op === Op.SamplerImageAddressingModeNV);
  if (v.has(Capability.BindlessTextureNV) && !hasAddressMode) v.report(null, "bindless-addressing");
}

export function defineEnvironments(on: On): void {
  on([Op.TypePointer, Op.TypeUntypedPointerKHR], (type, v): void => {
    const storage = type.literal(0);
    if (v.isVulkan && NOT_VULKAN_STORAGE.includes(storage)) {
      v.report(type, "environment-storage", { storage: storageName(storage) });
    }
  });
  on([Op.SamplerImageAddressingModeNV], (mode, v): void => {
    if (mode.literal(0) !== 32 && mode.literal(0) !== 64) v.report(mode, "bindless-addressing");
  });
}
