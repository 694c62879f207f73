import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { Stream } from "../host/host.js";
import { failure, Status } from "../outcome.js";
import { type Answer, type Ending, Flag, type Order, type Question, type ThreadMessage } from "./messages.js";

/** Whoever waits for a command. */
export interface Caller {
  /** Every question must be answered, even after the caller has cancelled. */
  answer(question: Question): Promise<Answer>;
  /** Called once, when the command has ended and will write nothing more. */
  finish(ending: Ending): void;
}

interface Assignment {
  readonly order: Order;
  readonly caller: Caller;
  readonly since: number;
}

interface Thread {
  readonly worker: Worker;
  readonly flags: Int32Array;
  /** A thread that is `asking` waits for its caller, and uses no core. */
  state: "starting" | "idle" | "working" | "asking" | "ending";
  assignment?: Assignment | undefined;
  /** For a cancelled command that runs on, or a thread that is not needed. */
  dismissal?: NodeJS.Timeout;
}

/**
 * How many milliseconds a command waits for a warm thread before another is started: while half the cores are spare,
 * while any is, and when none is. A new thread compiles the optimizer again, which costs more than most commands do.
 */
const PATIENCE = { halfSpare: 10, someSpare: 1000, noneSpare: 3000 } as const;
/** A cancelled command has this long to end by itself, which keeps its thread warm. */
const GRACE_MILLISECONDS: number = 500;
const SPARE_THREAD_MILLISECONDS: number = 120_000;

/** Threads that run commands, one each at a time. They grow in number with the queue, and the warmest is asked first. */
export class Crew {
  /** Oldest first. */
  private readonly threads: Thread[] = [];
  private readonly queue: Assignment[] = [];
  private lastReadyAt: number = 0;
  private review: NodeJS.Timeout | undefined;

  constructor() {
    this.hire();
  }

  get size(): number {
    return this.threads.length;
  }

  /** Gives the function that cancels the command. */
  run(order: Order, caller: Caller): () => void {
    const assignment: Assignment = { order, caller, since: performance.now() };
    this.queue.push(assignment);
    this.assign();
    return (): void => this.cancel(assignment);
  }

  /** Lets the process end. Commands that have not finished never will. */
  disband(): void {
    this.queue.length = 0;
    for (const thread of this.threads) {
      thread.assignment = undefined;
      this.dismiss(thread);
    }
  }

  private cancel(assignment: Assignment): void {
    const place = this.queue.indexOf(assignment);
    if (place >= 0) this.queue.splice(place, 1)[0]?.caller.finish(Status.InternalError);
    const thread = this.threads.find((each): boolean => each.assignment === assignment);
    if (!thread) return;
    Atomics.store(thread.flags, Flag.Cancelled, 1);
    this.dismissAfter(thread, GRACE_MILLISECONDS);
  }

  private assign(): void {
    for (const thread of this.threads) {
      const assignment = thread.state === "idle" ? this.queue.shift() : undefined;
      if (!assignment) continue;
      clearTimeout(thread.dismissal);
      Atomics.store(thread.flags, Flag.Cancelled, 0);
      thread.state = "working";
      thread.assignment = assignment;
      thread.worker.postMessage(assignment.order);
    }
    if (this.queue.length > 0) this.review ??= setTimeout((): void => this.hireIfNeeded(), PATIENCE.halfSpare);
  }

  private hireIfNeeded(): void {
    this.review = undefined;
    const [first] = this.queue;
    if (!first || this.threads.some(({ state }): boolean => state === "starting")) return;
    const load = this.threads.filter(({ state }): boolean => state === "working").length / availableParallelism();
    const patience = load < 0.5 ? PATIENCE.halfSpare : load < 1 ? PATIENCE.someSpare : PATIENCE.noneSpare;
    if (performance.now() - Math.max(first.since, this.lastReadyAt) >= patience) this.hire();
    else this.assign();
  }

  private hire(): void {
    const flags = new Int32Array(new SharedArrayBuffer(4 * Flag.Count));
    // Bundled, this file is in dist.
    const worker = new Worker(join(import.meta.dirname, "..", "bin", "resident-thread.cjs"), { workerData: flags });
    const thread: Thread = { worker, flags, state: "starting" };
    let cause: unknown = new Error("the command's thread ended");
    worker.on("message", (message: ThreadMessage): void => void this.hear(thread, message));
    worker.on("error", (error): unknown => (cause = error));
    worker.on("exit", (): void => void this.bury(thread, cause));
    this.threads.push(thread);
  }

  private async hear(thread: Thread, message: ThreadMessage): Promise<void> {
    if (thread.state === "ending") return;
    const caller = thread.assignment?.caller as Caller;
    if (typeof message === "object") {
      thread.state = "asking";
      thread.worker.postMessage(await caller.answer(message));
      if (thread.state === "asking") thread.state = "working";
      Atomics.store(thread.flags, Flag.Answered, 1);
      Atomics.notify(thread.flags, Flag.Answered);
      return;
    }
    thread.state = "idle";
    thread.assignment = undefined;
    clearTimeout(thread.dismissal);
    if (thread !== this.threads[0]) this.dismissAfter(thread, SPARE_THREAD_MILLISECONDS);
    if (message === "ready") this.lastReadyAt = performance.now();
    this.assign();
    if (message !== "ready") caller.finish(message);
  }

  private dismissAfter(thread: Thread, milliseconds: number): void {
    clearTimeout(thread.dismissal);
    thread.dismissal = setTimeout((): void => this.dismiss(thread), milliseconds);
  }

  private dismiss(thread: Thread): void {
    thread.state = "ending";
    thread.worker.terminate();
  }

  private async bury(thread: Thread, cause: unknown): Promise<void> {
    clearTimeout(thread.dismissal);
    this.threads.splice(this.threads.indexOf(thread), 1);
    // If threads cannot start, the queue must still come to an end.
    const caller = (thread.state === "starting" ? this.queue.shift() : thread.assignment)?.caller;
    this.assign();
    const { status, messages } = failure(cause);
    await caller?.answer({ stream: Stream.Error, data: `${messages.join("\n")}\n` });
    caller?.finish(status);
  }
}
