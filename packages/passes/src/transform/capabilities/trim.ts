import type { Module } from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { featuresOf } from "./features.js";
import { EXTENSIONS, REQUIREMENTS } from "./requirements.js";

/**
 * Removes the capabilities and extensions that nothing in the module calls for, of those whose use can be seen.
 *
 * A module may rely on a capability only because another implies it, so one that goes leaves that in its place.
 */
export const trimCapabilities: ModulePass = modulePass("trim-capabilities", (module: Module): boolean => {
  const { capabilities, extensions } = module;
  const features = featuresOf(module);
  const isCalledFor = (pattern: RegExp): boolean => features.some((feature: string): boolean => pattern.test(feature));
  // Any of the interlock capabilities allows the instructions, though only a mode says which is meant.
  const hasStrayInterlock = isCalledFor(/^Op\w+Interlock/) && !isCalledFor(/^ExecutionMode\.\w+Interlock/);

  let changed = false;
  for (const [capability, neededBy, implied] of REQUIREMENTS) {
    if (!capabilities.has(capability) || isCalledFor(neededBy)) continue;
    if (hasStrayInterlock && neededBy.source.includes("Interlock")) continue;
    capabilities.delete(capability);
    if (implied !== undefined) capabilities.add(implied);
    changed = true;
  }
  for (const capability of capabilities) features.push(`Capability.${enumerantName("Capability", capability)}`);
  for (const [extension, neededBy] of Object.entries(EXTENSIONS)) {
    if (!isCalledFor(neededBy)) changed = extensions.delete(extension) || changed;
  }
  return changed;
});
