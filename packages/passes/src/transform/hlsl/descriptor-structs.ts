import { type Instruction, isPointerType, type Module, Op } from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import type { ModulePass, Pass, PassContext } from "../../runner/pass.js";
import { flattenDescriptorArrays } from "../resources/flatten-arrays.js";
import { holdsHandle, isHandleType } from "../resources/handles.js";
import { descriptorSplitter } from "../resources/split-descriptors.js";
import { indexSwitcher } from "../resources/switch-on-index.js";

/** Whether this is a struct of nothing but descriptors, or an array of such. Vulkan binds neither. */
export function isDescriptorStruct(type: Instruction): boolean {
  if (innermostElement(type).op !== Op.TypeStruct) return false;
  const parts = new Set([innermostElement(type)]);
  for (const part of parts) {
    if (part.op !== Op.TypeStruct && (!isHandleType(part) || isPointerType(part))) return false;
    if (part.op === Op.TypeStruct) for (const member of part.args()) parts.add(innermostElement(member));
  }
  return holdsHandle(type);
}

const STEPS: readonly Pass[] = [
  descriptorSplitter(
    "split-descriptor-structs",
    (type): boolean => type.op === Op.TypeStruct && isDescriptorStruct(type),
  ),
  flattenDescriptorArrays,
  indexSwitcher("switch-on-struct-index", isDescriptorStruct),
  descriptorSplitter(
    "split-struct-arrays",
    (type): boolean => type.op === Op.TypeArray && isDescriptorStruct(type.arg0),
  ),
];

/** Leaves only descriptors and flat arrays of them: each used member of a global struct gets its own binding. */
export const flattenDescriptors: ModulePass = {
  name: "flatten-descriptors",
  steps: STEPS,
  run(_module: Module, context: PassContext): boolean {
    let changed = false;
    // A split can lay bare the next level, whose index must be constant before that is split.
    while (STEPS.some((step: Pass): boolean => context.run(step))) changed = true;
    return changed;
  },
};
