import { readFileSync, statSync } from "node:fs";
import { decode, encode, type Module, verify } from "@spirvana/ir";
import { optimize, passesOf, runPasses } from "@spirvana/passes";
import { type Cost, costOfOne, median, medians, secondsOf, table, theirs } from "./measure.js";

/** Where the time of `-O` goes, once the engine has compiled the optimizer. */
export function throughput(modules: readonly string[], runs: number): void {
  const binaries = modules.map((path): Uint8Array => readFileSync(path));
  const megabytes = binaries.reduce((sum, { length }): number => sum + length, 0) / 2 ** 20;
  const [, ...rounds] = Array.from({ length: runs + 1 }, (): Map<string, number> => timeSteps(binaries));
  const steps = [...(rounds[0]?.keys() ?? [])]
    .map((name) => ({ name, seconds: median(rounds.map((round): number => round.get(name) ?? 0)) }))
    .sort((a, b): number => b.seconds - a.seconds);
  const total = steps.reduce((sum, { seconds }): number => sum + seconds, 0);
  const rows = [...steps, { name: "all", seconds: total }].map(({ name, seconds }) => [
    name,
    { ms: 1000 * seconds, "%": (100 * seconds) / total, "MB of input a second": megabytes / seconds },
  ]);
  table("Throughput by pass, warm", Object.fromEntries(rows));
}

function timeSteps(binaries: readonly Uint8Array[]): Map<string, number> {
  const seconds = new Map<string, number>();
  const charge = (name: string, time: number): unknown => seconds.set(name, (seconds.get(name) ?? 0) + time);
  const timed = <T>(name: string, work: () => T): T => {
    const start = performance.now();
    const result = work();
    charge(name, (performance.now() - start) / 1000);
    return result;
  };
  for (const binary of binaries) {
    const module = timed("decode", (): Module => decode(binary));
    timed("verify", (): void => verify(module));
    const { passes } = runPasses(module, passesOf(["-O"]), { clock: (): number => performance.now() });
    for (const { name, milliseconds } of passes) charge(name, milliseconds / 1000);
    timed("verify", (): void => verify(module));
    timed("encode", (): Uint8Array => encode(module));
  }
  return seconds;
}

/** `optimize()` beside a spirv-opt process, on the module of median size. */
export function warmCall(modules: readonly string[], runs: number): void {
  const path = modules.toSorted((a, b): number => statSync(a).size - statSync(b).size)[modules.length >> 1] as string;
  const binary = readFileSync(path);
  for (const other of modules) optimize(readFileSync(other));
  const call = median(Array.from({ length: 1000 }, (): number => secondsOf((): unknown => optimize(binary))));
  const { peer } = medians(runs, { peer: (): Cost => costOfOne(theirs(path)) });
  table(`The median module, of ${binary.length} bytes`, {
    "a spirv-opt process": { ms: 1000 * peer.seconds, "speed-up": 1 },
    "optimize(), warm": { ms: 1000 * call, "speed-up": peer.seconds / call },
  });
}
