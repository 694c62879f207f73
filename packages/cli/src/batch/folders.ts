// `check` on two folders.
import { availableParallelism } from "node:os";
import { type Compared, type Comparing, type ComparisonTask, compare, type Pair } from "../checking/comparison.js";
import { findModules, under } from "../files/find.js";
import type { Host } from "../host/host.js";
import { failure, message, Status } from "../outcome.js";
import { sizeOfFile } from "./batch.js";
import { startProgress } from "./progress.js";

/** Checking a module takes far longer than optimizing it, so this few repay the start of a thread. */
const PAIRS_PER_THREAD: number = 8;
const PARCEL_BYTES: number = 16 << 10;

/** The result of each name that either folder has, in the order of the names. `tell` hears of each as it comes. */
export async function compareFolders(
  host: Host,
  [beforeFolder, afterFolder]: readonly [string, string],
  comparing: Comparing,
  threadLimit: number | undefined,
  tell: (pair: Pair, result: Compared, erase: () => void) => void,
): Promise<Map<Pair, Compared>> {
  const namesIn = async (folder: string): Promise<Set<string>> =>
    new Set((await findModules(host, folder)).map(({ name }) => name));
  const [first, second] = [await namesIn(beforeFolder), await namesIn(afterFolder)];
  const results = new Map<Pair, Compared>();
  const sizes = new Map<Pair, number>();
  for (const name of [...new Set([...first, ...second])].sort()) {
    const pair = { before: { path: under(beforeFolder, name) }, after: { path: under(afterFolder, name) } };
    const [{ path }, other] = first.has(name) ? [pair.before, afterFolder] : [pair.after, beforeFolder];
    const lone: Compared = {
      verdict: "failed",
      status: Status.BadInput,
      messages: [message(path, `${other} has no such module`)],
    };
    results.set(pair, lone);
    if (first.has(name) && second.has(name)) sizes.set(pair, sizeOfFile(host, pair.before.path));
    else tell(pair, lone, (): void => {});
  }

  const progress = await startProgress(host, sizes.size);
  const finish = (pair: Pair, result: Compared): void => {
    results.set(pair, result);
    tell(pair, result, (): void => progress?.erase());
    progress?.advance();
  };
  const threads = Math.min(threadLimit ?? availableParallelism(), Math.ceil(sizes.size / PAIRS_PER_THREAD));
  if (threads > 1) {
    const { runInParcels } = await import("./pool.js");
    await runInParcels(sizes, threads, {
      parcelBytes: PARCEL_BYTES,
      taskOf: (pairs): ComparisonTask => ({ pairs, comparing }),
      finish,
      failed: (pair, death): Compared => ({ verdict: "failed", ...failure(death, pair.before.path) }),
    });
  } else for (const pair of sizes.keys()) if (!host.isCancelled()) finish(pair, await compare(pair, comparing));
  progress?.stop();
  return results;
}
