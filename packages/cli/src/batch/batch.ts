import { statSync } from "node:fs";
import { readInput, STANDARD_STREAM } from "../files/input.js";
import { type Host, locate, say } from "../host/host.js";
import { failure, report, Status } from "../outcome.js";
import { surelyFitsHeap, threadsThatPay } from "./engine.js";
import { deliver, type Job, type Product, produce, type Settings, type Source } from "./job.js";
import { makeFolders } from "./plan.js";
import { startProgress } from "./progress.js";
import { Results } from "./results.js";

/** With this much input the engine's optimizing compiler matters, and one that is set up for it repays starting it. */
const LONG_RUN_BYTES: number = 128 << 10;

/** Of a job whose caller has gone. Nobody is left to tell, but it must not count as written. */
const LEFT_UNDONE: Product = { status: Status.InternalError, messages: [] };

/** Tells the host if these modules will take long, before anything else is done about them. */
export async function announce(host: Host, sources: readonly Source[]): Promise<void> {
  let bytes = 0;
  for (const source of sources) {
    bytes += sizeOf(host, source);
    if (bytes >= LONG_RUN_BYTES) return host.expectLongRun("batch");
  }
}

/** Runs every job, whatever becomes of the others. `threadLimit` defaults to the number of cores. */
export async function runBatch(
  host: Host,
  jobs: readonly Job[],
  settings: Settings,
  threadLimit?: number,
  onWritten?: (job: Job, binary: Uint8Array) => void,
): Promise<Status> {
  const results = new Results(host, jobs, settings);
  makeFolders(host, jobs);
  const progress = await startProgress(host, jobs.length);
  let status = Status.Success;
  const finish = (job: Job, product: Product): void => {
    const outcome = deliver(host, product, job.output, settings);
    results.add(job, product, outcome);
    if (product.binary && outcome.status === Status.Success) onWritten?.(job, product.binary);
    if (outcome.messages.length > 0) progress?.erase();
    status = Math.max(status, report(host, outcome));
    progress?.advance();
  };

  const cores = (await import("node:os")).availableParallelism();
  const sizes = new Map(jobs.map((job): [Job, number] => [job, sizeOf(host, job)]));
  const bytes = [...sizes.values()].reduce((sum, size): number => sum + size, 0);
  const threads = Math.min(threadsThatPay(bytes, cores), threadLimit ?? cores, jobs.length);
  if (threads > 1) await (await import("./pool.js")).runOnThreads(sizes, settings, threads, finish);
  else {
    for (const job of bytes >= LONG_RUN_BYTES ? smallestFirst(sizes) : jobs) {
      const size = job.bytes?.length ?? (sizes.get(job) as number);
      finish(job, host.isCancelled() ? LEFT_UNDONE : await produceSafely(host, job, size, settings));
    }
  }
  progress?.stop();
  results.writeReport();
  if (!settings.quiet) say(host, results.summary());
  return status;
}

/** Runs the one job of `-o`, whose input may be standard input. */
export async function runAlone(host: Host, job: Job, settings: Settings): Promise<Status> {
  const { input } = job;
  const size = input === STANDARD_STREAM ? 0 : sizeOfFile(host, input);
  if (size >= LONG_RUN_BYTES) await host.expectLongRun("batch");
  const results = new Results(host, [job], settings);
  // A file that goes to another thread is read there, so that it is in memory only once.
  const source: Source =
    size === 0 || surelyFitsHeap(size) ? { input, bytes: await readInput(host, input) } : { input };
  const product = await produceSafely(host, source, source.bytes?.length ?? size, settings);
  const outcome = deliver(host, product, job.output, settings);
  const status = report(host, outcome);
  results.add(job, product, outcome);
  results.writeReport();
  return status;
}

/** A module that filled this thread's heap would end the whole command, with no word of the file. */
async function produceSafely(host: Host, source: Source, size: number, settings: Settings): Promise<Product> {
  if (surelyFitsHeap(size)) return produce(source, settings, (text): void => say(host, text));
  const { produceApart } = await import("./pool.js");
  return produceApart(source, settings).catch((death): Product => failure(death, source.input));
}

/** Small modules show V8 most of the optimizer at little cost, so the large ones then meet compiled code. */
function smallestFirst(sizes: ReadonlyMap<Job, number>): Job[] {
  return [...sizes].sort(([, a], [, b]): number => a - b).map(([job]): Job => job);
}

/** A variant of a prepared module costs about this much less than optimizing the module. */
const VARIANT_SAVING: number = 8;

function sizeOf(host: Host, { input, bytes, variant }: Source): number {
  return bytes && variant ? bytes.length / VARIANT_SAVING : sizeOfFile(host, input);
}

/** Zero for a file that cannot be read: its job will report why. */
export function sizeOfFile(host: Host, path: string): number {
  try {
    return statSync(locate(host, path)).size;
  } catch {
    return 0;
  }
}
