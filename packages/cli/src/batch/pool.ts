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

/** A kind of work for the threads. A task gives one result for each item of its parcel. */
export interface Work<Item, Result> {
  readonly parcelBytes: number;
  taskOf(parcel: readonly Item[]): object;
  finish(item: Item, result: Result): void;
  /** The result of an item that killed its thread. */
  failed(item: Item, death: unknown): Result;
}

/** Works on the items largest first, so that no thread is left alone with a large one at the end. */
export async function runInParcels<Item, Result>(
  sizes: ReadonlyMap<Item, number>,
  threads: number,
  work: Work<Item, Result>,
): Promise<void> {
  const pool = poolOf(threads);
  const run = async (parcel: readonly Item[]): Promise<void> => {
    try {
      const results: Result[] = await pool.run(work.taskOf(parcel));
      for (const [index, item] of parcel.entries()) work.finish(item, results[index] as Result);
    } catch (death) {
      // The pool replaces a dead worker. Trying each item alone finds the one that killed it.
      if (parcel.length > 1) await Promise.all(parcel.map((item): Promise<void> => run([item])));
      else for (const item of parcel) work.finish(item, work.failed(item, death));
    }
  };
  await Promise.all(parcelsOf(sizes, work.parcelBytes).map(run));
}

export function runOnThreads(
  sizes: ReadonlyMap<Job, number>,
  settings: Settings,
  threads: number,
  finish: (job: Job, product: Product) => void,
): Promise<void> {
  return runInParcels(sizes, threads, {
    parcelBytes: PARCEL_BYTES,
    taskOf: (inputs): Task => ({ inputs, settings }),
    finish,
    failed: (job, death): Product => failure(death, job.input),
  });
}

function parcelsOf<Item>(sizes: ReadonlyMap<Item, number>, parcelBytes: number): Item[][] {
  const parcels: Item[][] = [];
  let room = 0;
  for (const [item, size] of [...sizes].sort(([, a], [, b]): number => b - a)) {
    if (room <= 0) {
      parcels.push([]);
      room = parcelBytes;
    }
    parcels.at(-1)?.push(item);
    room -= size;
  }
  return parcels;
}
