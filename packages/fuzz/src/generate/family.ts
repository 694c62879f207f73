/**
 * What a random program is made of:
 * - `basic`: one compute invocation, with arithmetic, control flow, calls and memory;
 * - `compute`: also textures, matrices of every shape, code that is out of range but never runs, aliased workgroup
 *   blocks, long loops marked `Unroll`, fast-math flags and, unless the dialect is `portable`, guards against NaN;
 * - `subgroup`: most of those in four invocations, with subgroup operations in divergent flow;
 * - `fragment`: most of those in a quad, with derivatives, implicit levels of detail and discards;
 * - `kernel`: a short OpenCL kernel whose atomics and copies have computed orders and sizes.
 */
export type Family = "basic" | "compute" | "subgroup" | "fragment" | "kernel";

/** Every family. */
export const FAMILIES: readonly Family[] = ["basic", "compute", "subgroup", "fragment", "kernel"];

/** How many invocations run a program together. */
export function invocationsOf(family: Family): number {
  return family === "subgroup" || family === "fragment" ? 4 : 1;
}
