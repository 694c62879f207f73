import { fstatSync } from "node:fs";

export interface Progress {
  advance(): void;
  /** Clears the line for a message. The next advance draws the bar again. */
  erase(): void;
  stop(): void;
}

/** A bar on standard error, if that is a terminal. */
export async function startProgress(total: number): Promise<Progress | undefined> {
  // Asking `process.stderr` first would load Node's streams on every run.
  if (total < 2 || !fstatSync(2).isCharacterDevice() || !process.stderr.isTTY) return undefined;
  const { SingleBar } = await import("cli-progress");
  // Its signal handlers could not run while this thread optimizes, so Ctrl-C would wait for the batch.
  const bar = new SingleBar({
    format: "{bar} {value}/{total}",
    clearOnComplete: true,
    forceRedraw: true,
    gracefulExit: false,
    linewrap: true,
  });
  bar.start(total, 0);
  return {
    advance: (): void => bar.increment(),
    erase(): void {
      process.stderr.cursorTo(0);
      process.stderr.clearLine(0);
    },
    stop: (): void => bar.stop(),
  };
}
