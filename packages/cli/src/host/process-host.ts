import { writeSync } from "node:fs";
import { type Host, Stream } from "./host.js";
import { pause } from "./pause.js";

/** The host of a command that has this process to itself. A signal cancels it, by ending the process. */
export function processHost(program: string): Host {
  return {
    program,
    workingFolder: ".",
    startedAt: 0,
    isResident: false,
    variable: (name): string | undefined => process.env[name],
    standardInput: (): AsyncIterable<Uint8Array> => process.stdin,
    write(stream, data): void {
      // Only Node's stream can show UTF-8 on a Windows console. To a file it would drop what a short write left over.
      const terminal = terminalAt(stream);
      if (terminal) terminal.write(data);
      else writeAll(stream, typeof data === "string" ? Buffer.from(data) : data);
    },
    terminalWidth: (stream): number | undefined => terminalAt(stream)?.columns,
    isCancelled: (): boolean => false,
  };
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
