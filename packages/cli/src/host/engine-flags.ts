/** Node refuses to start with a flag that its V8 lacks. The releases up to 24 are known to have these. */
export const HAS_ENGINE_FLAGS: boolean = Number.parseInt(process.versions.node, 10) <= 24;

/** One command with much input, or a process that stays to serve many. */
export type LongRun = "batch" | "resident";

const COMMON: readonly string[] = [
  // As it comes, V8 spends more time compiling the optimizer than the optimizer runs. Code that follows pointers gains
  // nothing from the phases left out here.
  "--max-inlined-bytecode-size-cumulative=200",
  "--no-turbo-loop-peeling",
  "--no-turbo-loop-variable",
  "--no-turbo-splitting",
  "--no-turbo-store-elimination",
  "--no-turbo-move-optimization",
  "--no-turbo-jt",
  // After some idle seconds V8 would drop compiled code, and after some collections the bytecode of a rare pass.
  "--no-memory-reducer",
  "--no-flush-bytecode",
  // From one large module V8 would conclude that whatever is allocated lives long,
  "--no-allocation-site-pretenuring",
  // that a class with no object left is done with, and so is the code that was compiled for it,
  "--retain-maps-for-n-gc=100000",
  // and that a long loop needs code of its own, which then bails out at the loop's end on every later call.
  "--no-use-osr",
];

/** What V8 is started with for a long run. By default the heap may reach four times what is live. */
export const ENGINE_FLAGS: Readonly<Record<LongRun, readonly string[]>> = {
  // A build may run many batches at once. Half the usual room for new objects saves each 25 MB.
  batch: [...COMMON, "--heap-growing-percent=20", "--max-semi-space-size=8"],
  // It is alone, so it spends about 45 MB a thread on collecting less often.
  resident: [...COMMON, "--heap-growing-percent=100"],
};

/** What Node starts unasked. */
const MOST_HELPERS: number = 4;

/** Gives V8 a thread to compile and collect on for each spare core. More would crowd out the one that optimizes. */
export function helpersFlag(cores: number): string {
  return `--v8-pool-size=${Math.min(Math.max(cores - 1, 1), MOST_HELPERS)}`;
}
