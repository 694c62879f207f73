import type { Module } from "@spirvana/ir";
import { type CheckOptions, type CheckResult, check } from "./check.js";

/** Optimizes the module under check, the same way each time. It calls `afterPass`, if given, after each pass. */
export type Optimizer = (afterPass?: (pass: string, module: Module) => void) => Module | Uint8Array;

/**
 * Checks an optimization like `check`. On a difference it optimizes again, replays the inputs after each pass, and gives
 * the first `pass` after which they show it.
 *
 * @example
 * const { verdict, pass } = checkOptimization(bytes, (afterPass) => optimize(bytes, { afterPass }).binary);
 */
export function checkOptimization(
  original: Module | Uint8Array,
  optimizer: Optimizer,
  options: CheckOptions = {},
): CheckResult & { readonly pass?: string } {
  const result = check(original, optimizer(), options);
  if (result.verdict !== "different") return result;
  const replay: CheckOptions = {
    ...options,
    entry: options.entry ?? result.difference.entry,
    inputs: result.difference.inputs,
    runs: 1,
    minCoverage: 0,
  };
  let pass: string | undefined;
  optimizer((name: string, module: Module): void => {
    if (pass === undefined && check(original, module, replay).verdict === "different") pass = name;
  });
  return pass === undefined ? result : { ...result, pass };
}
