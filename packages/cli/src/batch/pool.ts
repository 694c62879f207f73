import { join } from "node:path";
import { Tinypool } from "tinypool";
import { failure } from "../outcome.js";
import type { Job, Product, Settings, Task } from "./job.js";

/** Small modules travel in parcels of this much input, because a round trip to a thread costs more than one does. */
const PARCEL_BYTES: number = 128 << 10;

/** Runs the jobs on worker threads, largest first, so that no thread is left alone with a large one at the end. */
export async function runOnThreads(
  sizes: ReadonlyMap<Job, number>,
  settings: Settings,
  threads: number,
  finish: (job: Job, product: Product) => void,
): Promise<void> {
  // Bundled, this file is in dist.
  const filename = join(import.meta.dirname, "..", "bin", "worker.cjs");
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  const run = async (parcel: readonly Job[]): Promise<void> => {
    try {
      const task: Task = { inputs: parcel.map(({ input }): string => input), settings };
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
