import { type Remote, wrap } from "comlink";
import type { Answer, Perform, Problem, Tasks } from "./engine/worker.js";

/** A worker in which only the newest request matters: asking again abandons the request in hand. */
export class Lane {
  private worker: Worker | undefined;
  private perform: Remote<Perform> | undefined;
  private current: object | undefined;

  /** `element` is marked busy while a request is in hand. */
  constructor(
    private readonly element: Element,
    private readonly onProblem: (problem: Problem) => void,
  ) {}

  /** Calls `use` on the task's result, unless the task fails or is abandoned. */
  async ask<Name extends keyof Tasks>(
    name: Name,
    args: Parameters<Tasks[Name]>,
    use: (result: ReturnType<Tasks[Name]>) => void,
  ): Promise<void> {
    this.abandon();
    this.perform ??= this.start();
    const request = {};
    this.hold(request);
    const answer = (await this.perform(name, args)) as Answer<ReturnType<Tasks[Name]>>;
    if (this.current !== request) return;
    this.hold(undefined);
    if ("problem" in answer) this.onProblem(answer.problem);
    else use(answer.value);
  }

  /** Tasks do not yield, so the only way to stop one is to end its worker. */
  abandon(): void {
    if (!this.current) return;
    this.worker?.terminate();
    this.perform = undefined;
    this.hold(undefined);
  }

  private hold(request: object | undefined): void {
    this.current = request;
    this.element.ariaBusy = String(request !== undefined);
  }

  private start(): Remote<Perform> {
    this.worker = new Worker(new URL("./engine/worker.ts", import.meta.url), { type: "module" });
    this.worker.addEventListener("error", ({ message }): void => {
      this.abandon();
      this.onProblem({ message: `the worker stopped: ${message ?? "it could not be loaded"}` });
    });
    return wrap<Perform>(this.worker);
  }
}
