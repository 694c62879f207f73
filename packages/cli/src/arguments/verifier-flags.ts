import type { VerifyOptions } from "@spirvana/ir";
import type { Arguments, Option } from "./parse.js";

const LAYOUT_FLAGS: readonly string[] = [
  "--relax-block-layout",
  "--scalar-block-layout",
  "--skip-block-layout",
  "--uniform-buffer-standard-layout",
  "--workgroup-scalar-block-layout",
];

/** The flags that spirv-opt hands on to spirv-val. */
export const VERIFIER_FLAGS: readonly Option[] = [
  { flag: "--relax-struct-store", description: "Allow storing a struct as another type with the same members" },
  { flag: "--relax-logical-pointer", description: "Allow phis and selects of logical pointers" },
  { flag: "--before-hlsl-legalization", description: "Allow what an HLSL front end leaves to --legalize-hlsl" },
  ...LAYOUT_FLAGS.map((flag): Option => ({ flag, description: "No effect: layouts are not checked" })),
].map((option): Option => ({ ...option, heading: "Verification" }));

export function verifyOptionsOf(args: Arguments): VerifyOptions {
  return {
    relaxStructStore: args.has("--relax-struct-store"),
    relaxLogicalPointer: args.has("--relax-logical-pointer"),
    beforeHlslLegalization: args.has("--before-hlsl-legalization"),
  };
}
