import type { Func, Module } from "@spirvana/ir";

/** The instructions in the blocks of all functions. Debug information is not among them. */
export function codeSize({ functions }: Module): number {
  return functions.reduce((sum: number, fn: Func): number => sum + fn.size, 0);
}
