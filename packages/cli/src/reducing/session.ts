import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import type { Test } from "@spirvana/fuzz";
import { type Host, Stream, say } from "../host/host.js";
import { FileError } from "../outcome.js";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Runs the user's command on one candidate after another, and shows how far that has come. */
export class Session {
  runs: number = 0;
  /** The status that a shell gives a program that this signal ended. */
  interruption: number | undefined;
  readonly signal: AbortSignal;
  readonly test: Test;
  private readonly folder: string = mkdtempSync(join(tmpdir(), "spirvana-reduce-"));
  private readonly interrupt: (name: NodeJS.Signals) => void;
  private readonly isOnTerminal: boolean;
  private best: string = "";

  constructor(
    private readonly host: Host,
    program: string,
    args: readonly string[],
    timeout: number,
  ) {
    const controller = new AbortController();
    const { signal } = controller;
    const candidate = join(this.folder, "candidate.spv");
    this.signal = signal;
    this.isOnTerminal = host.terminalWidth(Stream.Error) !== undefined;
    this.interrupt = (name): void => {
      this.interruption = 128 + constants.signals[name];
      controller.abort();
    };
    for (const name of SIGNALS) process.on(name, this.interrupt);
    this.test = async (binary): Promise<boolean> => {
      writeFileSync(candidate, binary);
      this.runs++;
      if (this.isOnTerminal && this.best) this.show(this.best);
      const child = spawn(program, [...args, candidate], { stdio: "ignore", signal, killSignal: "SIGKILL" });
      // The `timeout` of `spawn` would keep this process waiting after a program that failed to start.
      const timer = setTimeout((): boolean => child.kill("SIGKILL"), timeout);
      try {
        return (await once(child, "exit"))[0] === 0 && !signal.aborted;
      } catch (error) {
        if (signal.aborted) return false;
        throw new FileError(program, "run", error);
      } finally {
        clearTimeout(timer);
      }
    };
  }

  /** On a terminal each line replaces the last. */
  show(best: string): void {
    this.best = best;
    const line = `run ${this.runs}: ${best}`;
    if (this.isOnTerminal) this.host.write(Stream.Error, `\r${line}\x1b[K`);
    else this.say(line);
  }

  say(line: string): void {
    say(this.host, this.isOnTerminal ? `\r\x1b[K${line}` : line);
  }

  close(): void {
    for (const name of SIGNALS) process.off(name, this.interrupt);
    rmSync(this.folder, { recursive: true, force: true });
  }
}
