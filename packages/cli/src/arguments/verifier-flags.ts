import type { VerifyOptions } from "@spirvana/ir";
import type { ValidateOptions } from "@spirvana/validate";
import type { Arguments, Option } from "./parse.js";
import { targetEnvOf } from "./target-env.js";

type Switch = readonly [flag: string, option: keyof ValidateOptions, description: string];

const RELAXATIONS: readonly Switch[] = [
  ["--relax-struct-store", "relaxStructStore", "Allow storing a struct as another type with the same members"],
  ["--relax-logical-pointer", "relaxLogicalPointer", "Allow choosing, storing and returning logical pointers"],
  ["--before-hlsl-legalization", "beforeHlslLegalization", "Allow what an HLSL front end leaves to --legalize-hlsl"],
];

const LAYOUTS: readonly Switch[] = [
  [
    "--relax-block-layout",
    "relaxBlockLayout",
    "In full validation, align a vector as its lanes; Vulkan 1.1 implies it",
  ],
  ["--scalar-block-layout", "scalarBlockLayout", "In full validation, align the members of buffers as their scalars"],
  ["--skip-block-layout", "skipBlockLayout", "In full validation, allow any offsets and strides"],
  [
    "--uniform-buffer-standard-layout",
    "uniformBufferStandardLayout",
    "In full validation, lay out uniform blocks as storage buffers",
  ],
  [
    "--workgroup-scalar-block-layout",
    "workgroupScalarBlockLayout",
    "In full validation, align the members of workgroup blocks as their scalars",
  ],
];

const FEATURES: readonly Switch[] = [
  ["--allow-localsizeid", "allowLocalSizeId", "Allow the LocalSizeId mode before Vulkan 1.3"],
  ["--allow-offset-texture-operand", "allowOffsetTextureOperand", "Allow the Offset operand outside gathers in Vulkan"],
  ["--allow-vulkan-32-bit-bitwise", "allowVulkan32BitBitwise", "Allow bit-field instructions on any width in Vulkan"],
];

const optionOf = ([flag, , description]: Switch): Option => ({ flag, description, heading: "Verification" });

/** The flags that spirv-opt hands on to spirv-val. */
export const VERIFIER_FLAGS: readonly Option[] = [...RELAXATIONS, ...LAYOUTS].map(optionOf);

/** The flags that only spirv-val has. */
export const VALIDATOR_FLAGS: readonly Option[] = FEATURES.map(optionOf);

function switched(args: Arguments, switches: readonly Switch[]): Record<string, boolean> {
  return Object.fromEntries(switches.map(([flag, option]): [string, boolean] => [option, args.has(flag)]));
}

export function verifyOptionsOf(args: Arguments): VerifyOptions {
  return switched(args, RELAXATIONS);
}

export function validateOptionsOf(args: Arguments): ValidateOptions {
  return { env: targetEnvOf(args)?.name, ...switched(args, [...RELAXATIONS, ...LAYOUTS, ...FEATURES]) };
}
