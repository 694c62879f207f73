import { type Remote, wrap } from "comlink";
import type { Answer, Perform, Tasks } from "./worker.js";

type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** How long an abandoned task may go on, in milliseconds. Most end sooner than a new worker could start. */
const GRACE: number = 500;

/** The page's end of a worker in which only the newest request matters: asking again abandons the one in hand. */
export class Lane {
  private worker: { readonly thread: Worker; readonly perform: Remote<Perform> } | undefined;
  private wanted: (() => Promise<void>) | undefined;
  private running: (() => Promise<void>) | undefined;
  private graceTimer: number | undefined;

  /** `element` is marked busy while a request is in hand. */
  constructor(
    private readonly element: Element,
    private readonly onProblem: (message: string) => void,
  ) {}

  /** Calls `use` on the task's result, unless the task fails or is abandoned. */
  ask<Name extends keyof Tasks>(
    name: Name,
    args: Parameters<Tasks[Name]>,
    use: (result: Result<Name>) => void,
    onProblem: (message: string) => void = this.onProblem,
  ): void {
    const request = async (): Promise<void> => {
      this.worker ??= this.start();
      const answer = (await this.worker.perform(name, args)) as Answer<Result<Name>>;
      if (this.running !== request) return;
      const isWanted = this.wanted === request;
      if (isWanted) this.want(undefined);
      this.takeNext();
      if (!isWanted) return;
      if ("problem" in answer) onProblem(answer.problem);
      else use(answer.value);
    };
    this.abandon();
    this.want(request);
    if (!this.running) this.takeNext();
  }

  abandon(): void {
    this.want(undefined);
    if (this.running) this.graceTimer ??= setTimeout((): void => this.stop(), GRACE);
  }

  private want(request: Lane["wanted"]): void {
    this.wanted = request;
    this.element.ariaBusy = String(request !== undefined);
  }

  private takeNext(): void {
    clearTimeout(this.graceTimer);
    this.graceTimer = undefined;
    this.running = this.wanted;
    void this.running?.();
  }

  /** Tasks do not yield, so the only way to stop one is to end its worker. */
  private stop(): void {
    this.worker?.thread.terminate();
    this.worker = undefined;
    this.takeNext();
  }

  private start(): NonNullable<Lane["worker"]> {
    const thread = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    thread.addEventListener("error", ({ message }): void => {
      this.want(undefined);
      this.stop();
      this.onProblem(`the worker stopped: ${message ?? "it could not be loaded"}`);
    });
    return { thread, perform: wrap<Perform>(thread) };
  }
}
