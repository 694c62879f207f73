import { writeSync } from "node:fs";
import { type Host, Stream } from "./host.js";
import { pause } from "./pause.js";

/** The host of a command that has this process to itself. A signal cancels it, by ending the process. */
export function processHost(program: string, mayRunElsewhere: (host: Host) => Promise<boolean>): Host {
  const parent = process.env.SPIRVANA_PARENT;
  let hasReadInput = false;
  const host: Host = {
    program,
    workingFolder: ".",
    startedAt: 0,
    variable: (name): string | undefined => process.env[name],
    standardInput(): AsyncIterable<Uint8Array> {
      hasReadInput = true;
      return process.stdin;
    },
    write(stream, data): void {
      // Only Node's stream can show UTF-8 on a Windows console. To a file it would drop what a short write left over.
      const terminal = terminalAt(stream);
      if (terminal) terminal.write(data);
      else writeAll(stream, typeof data === "string" ? Buffer.from(data) : data);
    },
    terminalWidth: (stream): number | undefined => terminalAt(stream)?.columns,
    // A command that was started afresh must notice for itself if the process that waits for it is killed outright.
    isCancelled: (): boolean => parent !== undefined && Number(parent) !== process.ppid,
    async expectLongRun(kind, descriptors = []): Promise<void> {
      if (parent !== undefined || hasReadInput || !(await mayRunElsewhere(host))) return;
      await (await import("./restart.js")).restartWithEngineFlags(kind, descriptors);
    },
  };
  return host;
}

function terminalAt(stream: Stream): NodeJS.WriteStream | undefined {
  // Node's stream for a pipe would take that out of blocking mode. Most runs print nothing, and need not load `tty`.
  if (!process.getBuiltinModule("node:tty").isatty(stream)) return undefined;
  return stream === Stream.Output ? process.stdout : process.stderr;
}

function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      // A full pipe that another process has taken out of blocking mode.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      pause(1);
    }
  }
}
