import type { Block, Func, Module } from "@spirvana/ir";

/** The instructions in a function's blocks. Debug information is not among them. */
export function sizeOf(fn: Func): number {
  let size = 0;
  const { blocks } = fn;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i] as Block;
    for (let inst = block.first; inst !== null; inst = inst.next) size++;
  }
  return size;
}

/** The same, of all functions. */
export function codeSize({ functions }: Module): number {
  return functions.reduce((sum: number, fn: Func): number => sum + sizeOf(fn), 0);
}
