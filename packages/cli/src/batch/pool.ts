import { join } from "node:path";
import { Tinypool } from "tinypool";
import { failure } from "../outcome.js";
import type { Job, Product, Settings, Source, Task } from "./job.js";

/** Small modules travel in parcels of this much input, because a round trip to a thread costs more than one does. */
const PARCEL_BYTES: number = 128 << 10;

/** It outlives a command, so that in the resident process the next finds its threads warm. It keeps no process alive. */
let kept: Tinypool | undefined;

function poolOf(threads: number): Tinypool {
  if (kept?.options.maxThreads !== threads) {
    kept?.destroy();
    // Bundled, this file is in dist.
    const filename = join(import.meta.dirname, "..", "bin", "worker.cjs");
    kept = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  }
  return kept;
}

/** Like `produce`, on another thread. It throws if that dies. */
export async function produceApart(source: Source, settings: Settings): Promise<Product> {
  const task: Task = { inputs: [source], settings };
  return (await (kept ?? poolOf(1)).run(task))[0];
}

/** Runs the jobs on worker threads, largest first, so that no thread is left alone with a large one at the end. */
export async function runOnThreads(
  sizes: ReadonlyMap<Job, number>,
  settings: Settings,
  threads: number,
  finish: (job: Job, product: Product) => void,
): Promise<void> {
  const pool = poolOf(threads);
  const run = async (parcel: readonly Job[]): Promise<void> => {
    try {
      const task: Task = { inputs: parcel, settings };
      const products: Product[] = await pool.run(task);
      for (const [index, job] of parcel.entries()) finish(job, products[index] as Product);
    } catch (death) {
      // The pool replaces a dead worker. Trying each job alone finds the one that killed it.
      if (parcel.length > 1) await Promise.all(parcel.map((job): Promise<void> => run([job])));
      else for (const job of parcel) finish(job, failure(death, job.input));
    }
  };
  await Promise.all(parcelsOf(sizes).map(run));
}

function parcelsOf(sizes: ReadonlyMap<Job, number>): Job[][] {
  const parcels: Job[][] = [];
  let room = 0;
  for (const [job, size] of [...sizes].sort(([, a], [, b]): number => b - a)) {
    if (room <= 0) {
      parcels.push([]);
      room = PARCEL_BYTES;
    }
    parcels.at(-1)?.push(job);
    room -= size;
  }
  return parcels;
}
