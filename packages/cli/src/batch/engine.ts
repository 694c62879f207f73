import { getHeapStatistics } from "node:v8";

/** A thread starts cold and compiles the optimizer again, which less input than this does not repay. */
const BYTES_PER_THREAD: number = 2 << 20;
/** The same where no second core is left to compile for it. */
const BYTES_PER_CROWDED_THREAD: number = 12 << 20;

/** The heap that the budgets for inlining and unrolling let the smallest module take, with room to spare. */
const HEAP_FOR_GROWTH: number = 384 << 20;
/** The same for each byte of input, which inlining may multiply by five. */
const HEAP_PER_BYTE: number = 800;

let heapLimit: number | undefined;

/** Whether no module of this size could fill the heap. */
export function surelyFitsHeap(bytes: number): boolean {
  heapLimit ??= getHeapStatistics().heap_size_limit;
  return HEAP_FOR_GROWTH + HEAP_PER_BYTE * bytes <= heapLimit;
}

/** The most threads that this much input is worth. */
export function threadsThatPay(bytes: number, cores: number): number {
  const withSpareCores = Math.min(bytes / BYTES_PER_THREAD, cores / 2);
  return Math.floor(Math.max(1, withSpareCores, bytes / BYTES_PER_CROWDED_THREAD));
}
