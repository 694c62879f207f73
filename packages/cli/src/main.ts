import { produceAll, type Task } from "./batch/job.js";
import type { ComparisonTask } from "./checking/comparison.js";
import { programNamed } from "./commands/programs.js";
import { dispatch } from "./dispatch.js";
import type { Host } from "./host/host.js";
import { processHost } from "./host/process-host.js";
import { Status } from "./outcome.js";

/** What a thread of the pool does. */
export async function perform(task: Task | ComparisonTask): Promise<unknown[]> {
  return "pairs" in task ? (await import("./checking/comparison.js")).compareAll(task) : produceAll(task);
}

/** Makes this thread one of a crew. */
export async function takeOrders(): Promise<void> {
  (await import("./crew-thread.js")).takeOrders();
}

/** Runs one command line as this process, and sets the exit status. It never throws. */
export async function main(argv: readonly string[]): Promise<void> {
  // The launcher gives its name in Node's place. A link gives it in the script's.
  const program = programNamed(process.argv0, process.argv[1] ?? "");
  // Should the work never settle, Node ends quietly, which must not pass for success.
  process.exitCode = Status.InternalError;
  const mayRunElsewhere = async (host: Host): Promise<boolean> =>
    (await import("./resident/own-process.js")).sharedWords(host, argv) !== undefined;
  process.exitCode = await dispatch(processHost(program, mayRunElsewhere), argv);
}
