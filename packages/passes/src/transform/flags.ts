import type { FlagDefinition } from "../flags/flag.js";

export const TRANSFORMING_FLAGS: readonly FlagDefinition[] = [];
