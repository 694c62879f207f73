import { bodyOf, Capability, type Func } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { useConstantOffset } from "../../shared/image-operands.js";

/**
 * Spells a texel `Offset` that has become constant `ConstOffset`, which needs no device feature and is the only one
 * that Vulkan allows outside gathers.
 */
export const constantOffsets: FunctionPass = functionPass("constant-offsets", (fn: Func): boolean => {
  // No instruction has an `Offset` without it, which spares most modules the walk.
  if (!fn.module.capabilities.has(Capability.ImageGatherExtended)) return false;
  return bodyOf(fn).map(useConstantOffset).includes(true);
});
