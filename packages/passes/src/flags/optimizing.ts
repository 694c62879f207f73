import type { FlagDefinition } from "./flag.js";

export const OPTIMIZING_FLAGS: readonly FlagDefinition[] = [
  { flag: "-O", kind: "optimizes", description: "Optimize for speed", passes: () => [] },
];
