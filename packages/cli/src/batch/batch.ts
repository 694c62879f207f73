import { statSync } from "node:fs";
import { readInput } from "../files/input.js";
import { report, Status } from "../outcome.js";
import { LONG_RUN_BYTES, threadsThatPay, tuneEngine } from "./engine.js";
import { deliver, type Job, type Product, produce, type Settings } from "./job.js";
import { startProgress } from "./progress.js";
import { Results } from "./results.js";

/** Runs every job, whatever becomes of the others. `threadLimit` defaults to the number of cores. */
export async function runBatch(jobs: readonly Job[], settings: Settings, threadLimit?: number): Promise<Status> {
  const results = new Results(jobs, settings);
  const progress = await startProgress(jobs.length);
  let status = Status.Success;
  const finish = (job: Job, product: Product): void => {
    const outcome = deliver(product, job.output);
    results.add(job, product, outcome);
    if (outcome.messages.length > 0) progress?.erase();
    status = Math.max(status, report(outcome));
    progress?.advance();
  };

  const cores = (await import("node:os")).availableParallelism();
  const sizes = new Map(jobs.map((job): [Job, number] => [job, sizeOf(job)]));
  const bytes = [...sizes.values()].reduce((sum, size): number => sum + size, 0);
  const threads = Math.min(threadsThatPay(bytes, cores), threadLimit ?? cores, jobs.length);
  const isLong = bytes >= LONG_RUN_BYTES;
  if (isLong) await tuneEngine(threads);
  if (threads > 1) await (await import("./pool.js")).runOnThreads(sizes, settings, threads, finish);
  else for (const job of isLong ? smallestFirst(sizes) : jobs) finish(job, await produce(job.input, settings));
  progress?.stop();
  results.writeReport();
  if (!settings.quiet) console.error("%s", results.summary());
  return status;
}

/** Runs the one job of `-o`, whose input may be standard input. */
export async function runAlone(job: Job, settings: Settings): Promise<Status> {
  const results = new Results([job], settings);
  const bytes = await readInput(job.input);
  if (bytes.length >= LONG_RUN_BYTES) await tuneEngine(1);
  const product = await produce(job.input, settings, bytes);
  const outcome = deliver(product, job.output);
  const status = report(outcome);
  results.add(job, product, outcome);
  results.writeReport();
  return status;
}

/** Small modules show V8 most of the optimizer at little cost, so the large ones then meet compiled code. */
function smallestFirst(sizes: ReadonlyMap<Job, number>): Job[] {
  return [...sizes].sort(([, a], [, b]): number => a - b).map(([job]): Job => job);
}

/** Zero for a file that cannot be read: its job will report why. */
function sizeOf({ input }: Job): number {
  try {
    return statSync(input).size;
  } catch {
    return 0;
  }
}
