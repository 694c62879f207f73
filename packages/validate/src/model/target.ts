import { AddressingModel, Capability, type Instruction, type Module } from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import type { Environment } from "../environments.js";
import type { FactsOf, Fault, Rule } from "../findings/wording.js";

import type { ValidateOptions } from "../options.js";

/** A module, what it is validated for, and its faults so far. It asks nothing of the module but its preamble. */
export class Target {
  readonly module: Module;
  /** The binary that it was read from. */
  readonly words: Uint32Array;
  readonly environment: Environment;
  readonly options: ValidateOptions;
  readonly faults: Fault[] = [];
  readonly isVulkan: boolean;
  readonly isOpenCl: boolean;
  readonly isShader: boolean;
  /** Whether pointers, but for those to physical storage buffers, are abstract. */
  readonly isLogical: boolean;

  constructor(module: Module, words: Uint32Array, environment: Environment, options: ValidateOptions) {
    this.module = module;
    this.words = words;
    this.environment = environment;
    this.options = options;

    this.isVulkan = environment.api === "vulkan";
    this.isOpenCl = environment.api === "opencl";
    this.isShader = this.has(Capability.Shader);
    this.isLogical =
      module.addressingModel === AddressingModel.Logical ||
      module.addressingModel === AddressingModel.PhysicalStorageBuffer64;
  }

  /** Whether the module declares a capability, explicitly or not. */
  has(capability: Capability): boolean {
    return this.module.capabilities.enables(capability);
  }

  /** Notes a fault of an instruction, of whatever is at a word offset, or of the module as a whole. */
  report<R extends Rule>(at: Instruction | number | null, rule: R, ...[facts]: FactsOf<R>): void {
    this.faults.push({ at, rule, facts: facts ?? {} });
  }

  /** Requires any one of some capabilities. */
  need(at: Instruction | number, what: string, ...anyOf: readonly Capability[]): void {
    if (anyOf.some((capability): boolean => this.has(capability))) return;
    const capabilities = anyOf.map((capability): string => enumerantName("Capability", capability));
    this.report(at, "capability", { what, capabilities });
  }
}
