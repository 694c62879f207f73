/** Node refuses to start with a flag that its V8 lacks. The releases up to 24 are known to have these. */
export const HAS_ENGINE_FLAGS: boolean = Number.parseInt(process.versions.node, 10) <= 24;

/** What V8 is started with for a long run. */
export const ENGINE_FLAGS: readonly string[] = [
  // As it comes, V8 spends more time compiling the optimizer than the optimizer runs. Code that follows pointers gains
  // nothing from the phases left out here.
  "--max-inlined-bytecode-size-cumulative=200",
  "--no-turbo-loop-peeling",
  "--no-turbo-loop-variable",
  "--no-turbo-splitting",
  "--no-turbo-store-elimination",
  "--no-turbo-move-optimization",
  "--no-turbo-jt",
  // Further threads to compile on would crowd out the one that optimizes, above all on a busy machine.
  "--v8-pool-size=1",
  // By default the heap may reach four times what is live, so a long batch would seem to grow with its files.
  "--heap-growing-percent=20",
  // Half the usual room for new objects saves 25 MB, and a module that outgrows it would outgrow the whole too.
  "--max-semi-space-size=8",
  // After some idle seconds V8 would drop the compiled code for which a resident process is kept.
  "--no-memory-reducer",
  // After some collections it would drop the bytecode of a pass that has not run lately, and all that it knew of it.
  "--no-flush-bytecode",
  // From one large module V8 would conclude that whatever is allocated lives long,
  "--no-allocation-site-pretenuring",
  // that a class with no object left is done with, and so is the code that was compiled for it,
  "--retain-maps-for-n-gc=100000",
  // and that a long loop needs code of its own, which then bails out at the loop's end on every later call.
  "--no-use-osr",
];
