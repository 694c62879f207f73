import type { Module, VerifyOptions } from "@spirvana/ir";

/** The most that a module may have of each thing. */
export interface Limits {
  readonly structMembers?: number | undefined;
  readonly structDepth?: number | undefined;
  readonly localVariables?: number | undefined;
  readonly globalVariables?: number | undefined;
  readonly switchBranches?: number | undefined;
  readonly functionArgs?: number | undefined;
  readonly controlFlowNestingDepth?: number | undefined;
  readonly accessChainIndexes?: number | undefined;
  readonly idBound?: number | undefined;
}

/** What a module is validated for. Each switch is named after spirv-val's flag. */
export interface ValidateOptions extends VerifyOptions {
  /** As `--target-env` spells it, such as `vulkan1.3`. The default is `spv1.6`, which has no client API's rules. */
  readonly env?: string | undefined;
  /** A vector in a block need only be aligned as its components are. Vulkan 1.1 implies it. */
  readonly relaxBlockLayout?: boolean | undefined;
  /** Uniform blocks may be laid out as storage buffers are. */
  readonly uniformBufferStandardLayout?: boolean | undefined;
  /** Members of buffers and push constants need only be aligned as their scalars are. */
  readonly scalarBlockLayout?: boolean | undefined;
  /** The same, for blocks in workgroup memory. */
  readonly workgroupScalarBlockLayout?: boolean | undefined;
  /** Offsets and strides are not checked. */
  readonly skipBlockLayout?: boolean | undefined;
  /** Allows the `LocalSizeId` mode before Vulkan 1.3. */
  readonly allowLocalSizeId?: boolean | undefined;
  /** Allows the `Offset` image operand outside gathers, in Vulkan. */
  readonly allowOffsetTextureOperand?: boolean | undefined;
  /** Allows bit-field instructions on integers that are not 32 bits wide, in Vulkan. */
  readonly allowVulkan32BitBitwise?: boolean | undefined;
  /** Limits below the specification's universal ones. Only that on the id bound can also be raised. */
  readonly limits?: Limits | undefined;
  /** Findings name every id by its number, rather than after its `OpName`, type or value. */
  readonly rawIds?: boolean | undefined;
  /** @internal Is handed the module that was read, unchanged, if `verifyAll` found no fault in it. */
  readonly onVerified?: ((module: Module) => void) | undefined;
}
