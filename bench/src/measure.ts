import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { run, SPIRVANA, scratchFile } from "../../conformance/support/programs.js";

/** What one run of a command cost. */
export interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

/** How long spirv-opt may take over one generated shader. */
export const PATIENCE_SECONDS: number = 60;

// Loading extra certificates can triple Node's start-up, and nothing here uses the network.
delete process.env.NODE_EXTRA_CA_CERTS;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b): number => a - b)[values.length >> 1] as number;
}

export function secondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** The processor time of all this process's threads, which other work on the machine hardly changes. */
export function processorSecondsOf(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export function processorSecondsOfCommand(...command: readonly string[]): number {
  const log = scratchFile("time.txt");
  run("time", "-f", "%U %S", "-o", log, ...command);
  const [user = 0, system = 0] = readFileSync(log, "utf8").split(" ").map(Number);
  return user + system;
}

/** Runs a command under GNU time. It gives `undefined` if the command fails. */
export function attempt(command: readonly string[], input: string = ""): Cost | undefined {
  const log = scratchFile("time.txt");
  const start = performance.now();
  const { status } = spawnSync("time", ["-f", "%M", "-o", log, ...command], { input });
  const seconds = (performance.now() - start) / 1000;
  return status === 0 ? { seconds, megabytes: Number(readFileSync(log, "utf8")) / 1024 } : undefined;
}

export function cost(command: readonly string[], input?: string): Cost {
  const result = attempt(command, input);
  if (!result) throw new Error(`this failed: ${command.join(" ")}`);
  return result;
}

/** The median cost of each piece of work. They take turns, so that a busy moment falls on all alike. */
export function medians<Name extends string>(runs: number, works: Record<Name, () => Cost>): Record<Name, Cost> {
  const entries = Object.entries<() => Cost>(works);
  const rounds = Array.from({ length: runs }, (): Cost[] => entries.map(([, work]): Cost => work()));
  const middle = (index: number, field: keyof Cost): number =>
    median(rounds.map((round): number => (round[index] as Cost)[field]));
  return Object.fromEntries(
    entries.map(([name], index) => [
      name,
      { seconds: middle(index, "seconds"), megabytes: middle(index, "megabytes") },
    ]),
  ) as Record<Name, Cost>;
}

/** The cost of one process, from many that xargs starts in a row: starting each from Node would add to a short one. */
export function costOfOne(command: readonly string[], count: number = 10): Cost {
  const { seconds, megabytes } = cost(["xargs", "-I{}", ...command], "again\n".repeat(count));
  return { seconds: seconds / count, megabytes };
}

export function ours(...args: string[]): string[] {
  return [process.execPath, SPIRVANA, "-O", "--quiet", ...args];
}

export function theirs(input: string, preset: string = "-O", output: string = scratchFile("theirs.spv")): string[] {
  return ["spirv-opt", preset, "--scalar-block-layout", input, "-o", output];
}

/** Prints rows under a title, with numbers to three figures. */
export function table(title: string, rows: Record<string, Record<string, number | string>>): void {
  const short = (_key: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toPrecision(3)) : value;
  console.log(`\n${title}`);
  console.table(JSON.parse(JSON.stringify(rows, short)));
}
