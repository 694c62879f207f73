import { type Module, SpirvError } from "@spirvana/ir";
import type { PassOptions } from "../runner/options.js";
import type { PassContext } from "../runner/pass.js";

/** Throws if `version` is past the target's. `subject` begins the message, and the version follows it. */
export function checkTargetVersion(subject: string, version: number, { targetVersion }: PassOptions): void {
  if (targetVersion === undefined || version <= targetVersion) return;
  const limit = `the target environment takes none after ${dotted(targetVersion)}`;
  throw new SpirvError("invalid", `${subject} SPIR-V ${dotted(version)}, and ${limit}`);
}

/** Raises a module to the version that a feature needs. */
export function requireVersion(module: Module, context: PassContext, feature: string, version: number): void {
  if (module.version >= version) return;
  checkTargetVersion(`${feature} needs`, version, context.options);
  context.warn(`${feature} needs SPIR-V ${dotted(version)}, so the module's version is raised to that`);
  module.version = version;
}

function dotted(version: number): string {
  return `${version >>> 16}.${(version >>> 8) & 0xff}`;
}
