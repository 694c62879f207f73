import type { Arguments, Option } from "./parse.js";

/** A client API, and the newest SPIR-V that it takes, as a header's version word. */
export interface TargetEnv {
  readonly name: string;
  readonly version: number;
}

/** By the minor version of SPIR-V, from 1.0. */
const ENVIRONMENTS: readonly string[] = [
  "spv1.0 vulkan1.0 opengl4.0 opengl4.1 opengl4.2 opengl4.3 opengl4.5 " +
    "opencl1.2 opencl1.2embedded opencl2.0 opencl2.0embedded opencl2.1 opencl2.1embedded",
  "spv1.1",
  "spv1.2 opencl2.2 opencl2.2embedded",
  "spv1.3 vulkan1.1",
  "spv1.4 vulkan1.1spv1.4",
  "spv1.5 vulkan1.2",
  "spv1.6 vulkan1.3 vulkan1.4",
];

export const TARGET_ENV: Option = {
  flag: "--target-env",
  value: "ENV",
  description: "The version for assembly, and the newest to accept: spv1.N, vulkan1.N, opengl4.N, openclN.N and so on",
};

export function targetEnvOf(args: Arguments): TargetEnv | undefined {
  const groups = ENVIRONMENTS.map((names): string[] => names.split(" "));
  const name = args.choice(TARGET_ENV.flag, groups.flat().sort());
  if (name === undefined) return undefined;
  return { name, version: 0x10000 | (groups.findIndex((names): boolean => names.includes(name)) << 8) };
}
