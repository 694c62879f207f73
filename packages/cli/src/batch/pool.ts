import { join } from "node:path";
import { Tinypool } from "tinypool";
import { failure } from "../outcome.js";
import type { Job, Product, Settings, Task } from "./job.js";

/** Small modules travel in parcels of this much input, because a round trip to a thread costs more than one does. */
const PARCEL_BYTES: number = 128 << 10;

function startPool(threads: number): Tinypool {
  // Bundled, this file is in dist.
  const filename = join(import.meta.dirname, "..", "bin", "worker.cjs");
  return new Tinypool({ filename, minThreads: threads, maxThreads: threads });
}

/** Like `produce`, on a thread of its own. It throws if that dies. */
export async function produceApart(input: string, settings: Settings, bytes: Uint8Array): Promise<Product> {
  const pool = startPool(1);
  try {
    const task: Task = { inputs: [{ input, bytes }], settings };
    return (await pool.run(task))[0];
  } finally {
    await pool.destroy();
  }
}

/** Runs the jobs on worker threads, largest first, so that no thread is left alone with a large one at the end. */
export async function runOnThreads(
  sizes: ReadonlyMap<Job, number>,
  settings: Settings,
  threads: number,
  finish: (job: Job, product: Product) => void,
): Promise<void> {
  const pool = startPool(threads);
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
  await pool.destroy();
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
