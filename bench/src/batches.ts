import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { scratchFile } from "../../conformance/support/programs.js";
import { type Cost, cost, medians, ours, table, theirs } from "./measure.js";

export function folderOf(modules: readonly string[], copies: number = 1): string {
  const folder = scratchFile("in");
  mkdirSync(folder);
  for (let copy = 0; copy < copies; copy++) {
    for (const [index, path] of modules.entries()) copyFileSync(path, join(folder, `${copy}-${index}.spv`));
  }
  return folder;
}

export function requireSameFiles(first: string, second: string): void {
  for (const name of readdirSync(first)) {
    if (!readFileSync(join(first, name)).equals(readFileSync(join(second, name)))) throw new Error(`${name} differs`);
  }
}

function batch(input: string, output: string, ...flags: string[]): () => Cost {
  return (): Cost => {
    rmSync(output, { recursive: true, force: true });
    return cost(ours(input, "--out-dir", output, ...flags));
  };
}

function tableBeside(title: string, baseline: Cost, costs: Record<string, Cost>): void {
  const rows = Object.entries(costs).map(([name, { seconds, megabytes }]) => [
    name,
    { seconds, "peak MB": megabytes, "speed-up": baseline.seconds / seconds },
  ]);
  table(title, Object.fromEntries(rows));
}

/** All modules in one process of ours, beside a spirv-opt process for each. */
export function batchBesideSpirvOpt(modules: readonly string[], runs: number): void {
  const [input, output, cache] = [folderOf(modules), scratchFile("out"), scratchFile("cache")];
  const cached = batch(input, output, "--jobs", "1", "--cache", cache);
  cached();
  const costs = medians(runs, {
    "spirv-opt": (): Cost => cost(["xargs", "-0", "-I{}", ...theirs("{}")], modules.join("\0")),
    spirvana: batch(input, output, "--jobs", "1"),
    "spirvana, full cache": cached,
  });
  tableBeside(`${modules.length} modules, one job`, costs["spirv-opt"], costs);
  console.log(`The cache is ${(costs.spirvana.seconds / costs["spirvana, full cache"].seconds).toFixed(1)}x faster.`);
}

export function threads(modules: readonly string[], runs: number): void {
  const [input, first, second] = [folderOf(modules, 10), scratchFile("one"), scratchFile("two")];
  const costs = medians(runs, {
    "--jobs 1": batch(input, first, "--jobs", "1"),
    "--jobs 2": batch(input, second, "--jobs", "2"),
  });
  requireSameFiles(first, second);
  tableBeside("Ten copies of the modules, with the same bytes from both", costs["--jobs 1"], costs);
}
