import { type Environment, environments } from "@spirvana/validate/environments";
import type { Arguments, Option } from "./parse.js";

export const TARGET_ENV: Option = {
  flag: "--target-env",
  value: "ENV",
  description:
    "The version for assembly, the newest to accept, and the rules to validate by: spv1.N, vulkan1.N, opengl4.N, openclN.N and so on",
};

export function targetEnvOf(args: Arguments): Environment | undefined {
  const known = args.has(TARGET_ENV.flag) ? environments() : [];
  const name = args.choice(TARGET_ENV.flag, known.map((environment): string => environment.name).sort());
  return known.find((environment): boolean => environment.name === name);
}
