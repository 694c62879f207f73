import type { Rule } from "../../src/findings/wording.js";
import { moduleOf } from "../module.js";

/** A rule, a setting and a module, in which each `{kept/broken}` is the edit that breaks the rule. */
export type Case = readonly [rule: Rule, setting: string, code: string];

export function pairOf([, setting, code]: Case) {
  const version = (side: string) => {
    const pick = (text: string) => text.replace(/\{([^{}/]*)\/([^{}/]*)\}/g, side);
    return moduleOf(pick(setting), pick(code));
  };
  return { valid: version("$1"), invalid: version("$2") };
}

/** A case's name: its rule and its edits. */
export function titleOf([rule, setting, code]: Case): string {
  return `${rule}: ${`${setting} ${code}`
    .match(/\{.*?\}/gs)
    ?.join(" ")
    .replace(/\s+/g, " ")}`;
}

export const UNTYPED = "+UntypedPointersKHR; +SPV_KHR_untyped_pointers";
export const PHYSICAL = "+PhysicalStorageBufferAddresses; OpMemoryModel PhysicalStorageBuffer64 GLSL450";
export const VULKAN_MODEL = "+VulkanMemoryModel; OpMemoryModel Logical Vulkan";
export const HEAP = `${UNTYPED}; +DescriptorHeapEXT; +SPV_EXT_descriptor_heap`;
export const BOUND = "@DescriptorSet 0 @Binding 0";
/** A storage buffer %b of one word, and a pointer %p to that. */
export const BUFFER = `%B = OpTypeStruct %u32 @Block @0:Offset 0; %b = var StorageBuffer %B ${BOUND}
  %p = OpAccessChain %StorageBuffer_u32 %b %u32_0`;
/** A function %f that takes one value. */
export const callee = (type: string) =>
  `%F = OpTypeFunction %void ${type}; %f = OpFunction %void None %F; %a = OpFunctionParameter ${type}
  %l = OpLabel; OpReturn; OpFunctionEnd`;
