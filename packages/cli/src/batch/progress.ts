import { type Host, Stream, show } from "../host/host.js";

export interface Progress {
  advance(): void;
  /** Clears the line for a message. The next advance draws the bar again. */
  erase(): void;
  stop(): void;
}

/** A bar on standard error, if that is a terminal. */
export async function startProgress(host: Host, total: number): Promise<Progress | undefined> {
  const columns = host.terminalWidth(Stream.Error);
  if (total < 2 || columns === undefined) return undefined;
  const write = (text: string): void => show(host, text);
  const { SingleBar } = await import("cli-progress");
  // Its signal handlers could not run while this thread optimizes, so Ctrl-C would wait for the batch.
  const bar = new SingleBar({
    // All that the bar asks of a stream.
    stream: { isTTY: true, columns, write } as NodeJS.WriteStream,
    format: "{bar} {value}/{total}",
    clearOnComplete: true,
    forceRedraw: true,
    gracefulExit: false,
    linewrap: true,
  });
  bar.start(total, 0);
  return {
    advance: (): void => bar.increment(),
    erase: (): void => write("\r\x1b[K"),
    stop: (): void => bar.stop(),
  };
}
