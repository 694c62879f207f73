import { readdirSync, readFileSync } from "node:fs";
import { getHeapStatistics, setFlagsFromString } from "node:v8";

/** Less input than this is optimized before the engine's optimizing compiler matters. */
export const LONG_RUN_BYTES: number = 128 << 10;

/** A thread starts cold and compiles the optimizer again, which less input than this does not repay. */
const BYTES_PER_THREAD: number = 2 << 20;
/** The same where no second core is left to compile for it. */
const BYTES_PER_CROWDED_THREAD: number = 12 << 20;

/** With this much less priority, V8's four helper threads together weigh about as much as one other. */
const NICENESS_WHEN_BUSY: number = 6;
/** With this much they keep to an idle core. Without one they would starve, and the optimizer stay uncompiled. */
const NICENESS_WHEN_IDLE: number = 13;
const LOWEST_PRIORITY: number = 19;

/**
 * As it comes, V8 spends more time compiling the optimizer than the optimizer runs. Code that follows pointers gains
 * nothing from the phases left out here.
 */
const QUICKER_COMPILATION: readonly string[] = [
  "--max-inlined-bytecode-size-cumulative=200",
  "--no-turbo-loop-peeling",
  "--no-turbo-loop-variable",
  "--no-turbo-splitting",
  "--no-turbo-store-elimination",
  "--no-turbo-move-optimization",
  "--no-turbo-jt",
];

/** By default the heap may reach four times what is live, so a long batch would seem to grow with its files. */
const MODEST_HEAP: string = "--heap-growing-percent=50";

/** Threads begin with the largest modules, and V8 would draw the wrong conclusions from those. */
const FOR_THREADS: readonly string[] = [
  // That whatever is allocated lives long.
  "--no-allocation-site-pretenuring",
  // That a class with no object left is done with, and so is the code that was compiled for it.
  "--retain-maps-for-n-gc=100000",
  // That a long loop needs code of its own, which then bails out at the loop's end on every later call.
  "--no-use-osr",
];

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

/** Tunes V8 for a long run. Doing so at every start would cost a small shader more than it could gain. */
export async function tuneEngine(threads: number): Promise<void> {
  for (const flag of [...QUICKER_COMPILATION, MODEST_HEAP, ...(threads > 1 ? FOR_THREADS : [])])
    setFlagsFromString(flag);
  // Beside several busy threads the helpers would starve.
  if (threads <= 1 && process.platform === "linux") await yieldHelpers();
}

/** Tunes V8 for a process that serves many commands. */
export function tuneResidentEngine(): void {
  for (const flag of [...QUICKER_COMPILATION, MODEST_HEAP, ...FOR_THREADS]) setFlagsFromString(flag);
}

/** Where cores are few, the threads that compile would crowd out the one that optimizes. */
async function yieldHelpers(): Promise<void> {
  const { availableParallelism, getPriority, setPriority } = await import("node:os");
  try {
    // The fourth field begins with the number of threads that run just now, this one included.
    const running = Number.parseInt(readFileSync("/proc/loadavg", "latin1").split(" ")[3] as string, 10);
    const niceness = running < availableParallelism() ? NICENESS_WHEN_IDLE : NICENESS_WHEN_BUSY;
    const priority = Math.min(getPriority() + niceness, LOWEST_PRIORITY);
    for (const thread of readdirSync("/proc/self/task").map(Number)) {
      if (thread !== process.pid) setPriority(thread, priority);
    }
  } catch {
    // A sandbox may forbid it, which only costs time.
  }
}
