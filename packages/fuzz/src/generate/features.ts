import type { Random } from "@spirvana/numeric/internal";
import { type Family, invocationsOf } from "./family.js";

/**
 * What a random program may count on:
 * - `portable`: Vulkan alone. Floats stay finite, and only exact ones reach a branch or an integer;
 * - `finite`: also a device that rounds to nearest-even, keeps subnormals and has signed remainders;
 * - `ieee`: also zeros' signs, infinities and NaNs, which the program declares and then makes freely.
 */
export type Dialect = "portable" | "finite" | "ieee";

/** Every dialect. */
export const DIALECTS: readonly Dialect[] = ["portable", "finite", "ieee"];

/** What one program has beyond the `basic` family. Each takes a few, so that those few meet often. */
export interface Features {
  readonly textures: boolean;
  readonly matrices: boolean;
  readonly vulkanMemoryModel: boolean;
  readonly workgroupBlocks: boolean;
  readonly longLoop: boolean;
  readonly outOfRange: boolean;
  readonly nanGuards: boolean;
  readonly fastMathFlags: boolean;
  readonly discards: boolean;
  /** Checked reads, filter loops, scratch variables and highlights, which passes that weigh a GPU's costs look for. */
  readonly gpuIdioms: boolean;
  /** How much the entry point asks to be promised. */
  readonly reconvergence: "default" | "at merges" | "maximal";
}

const RECONVERGENCE: readonly Features["reconvergence"][] = ["default", "at merges", "maximal"];

export function chooseFeatures(random: Random, family: Family, dialect: Dialect, version: number): Features {
  // Saved logs replay on `basic` programs, so that family draws nothing here.
  const has = (share: number): boolean => family !== "basic" && random.chance(share);
  const textures = has(family === "fragment" ? 0.7 : 0.3);
  return {
    textures,
    matrices: has(0.25),
    vulkanMemoryModel: has(textures ? 0.4 : 0.05),
    workgroupBlocks: family === "compute" && version >= 0x10400 && has(0.2),
    longLoop: family === "compute" && has(0.03),
    outOfRange: has(0.25),
    nanGuards: dialect !== "portable" && has(0.5),
    fastMathFlags: has(0.12),
    discards: family === "fragment" && has(0.5),
    gpuIdioms: has(0.3),
    reconvergence: invocationsOf(family) > 1 ? random.pick(RECONVERGENCE) : "default",
  };
}
