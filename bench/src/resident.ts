// The launcher and its resident process.
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratchFile, spirvana } from "../../conformance/support/programs.js";
import { folderOf, requireSameFiles } from "./batches.js";
import { type Cost, cost, medians, table, theirs } from "./measure.js";

const SPIRV_OPT: readonly string[] = ["spirv-opt", "-O", "--scalar-block-layout"];
const WARMING_RUNS: number = 3;
const REQUESTS: number = 100_000;

let launchers: string | undefined;

/** The launcher under one of its names. */
export function launcher(name: string): string {
  if (launchers === undefined) {
    launchers = scratchFile("launchers");
    spirvana("launcher", launchers);
  }
  return join(launchers, name);
}

export function stopResident(): void {
  spirvana("server", "stop");
}

/** The same command line as spirv-opt's, which the launcher stands in for. */
function launched([_program, ...args]: readonly string[]): string[] {
  return [launcher("spirv-opt"), ...args];
}

/** One process for each module on both sides. The resident process starts inside the timing. */
export function perFile(modules: readonly string[], runs: number): void {
  const rows: Record<string, Record<string, number>> = {};
  for (const jobs of [1, 4]) {
    const output = scratchFile("out");
    const operands = modules.flatMap((path, index): string[] => [path, "-o", join(output, `${index}.spv`)]);
    const each = (command: readonly string[]) => (): Cost => {
      stopResident();
      rmSync(output, { recursive: true, force: true });
      mkdirSync(output);
      return cost(["xargs", "-0", "-n3", `-P${jobs}`, ...command], operands.join("\0"));
    };
    const { ours, peer } = medians(runs, { ours: each(launched(SPIRV_OPT)), peer: each(SPIRV_OPT) });
    rows[`${jobs} at a time`] = {
      "launcher ms": (1000 * ours.seconds) / modules.length,
      "spirv-opt ms": (1000 * peer.seconds) / modules.length,
      "speed-up": peer.seconds / ours.seconds,
    };
  }
  table(`${modules.length} modules, one process each, from a cold start`, rows);
}

function warmBatch(input: string, output: string, jobs: number, warmingRuns: number): () => Cost {
  const batch = (): Cost => {
    rmSync(output, { recursive: true, force: true });
    return cost([launcher("spirvana"), "-O", "--quiet", input, "--out-dir", output, "--jobs", String(jobs)]);
  };
  for (let run = 0; run < warmingRuns; run++) batch();
  return batch;
}

export function warmBatchBesideSpirvOpt(modules: readonly string[], runs: number): void {
  const { ours, peer } = medians(runs, {
    ours: warmBatch(folderOf(modules), scratchFile("out"), 1, WARMING_RUNS),
    peer: (): Cost => cost(["xargs", "-0", "-I{}", ...theirs("{}")], modules.join("\0")),
  });
  table(`${modules.length} modules as one batch through a warm launcher`, {
    "--jobs 1": { seconds: ours.seconds, "spirv-opt seconds": peer.seconds, "speed-up": peer.seconds / ours.seconds },
  });
}

export function warmThreads(modules: readonly string[], runs: number): void {
  const [input, first, second] = [folderOf(modules, 10), scratchFile("one"), scratchFile("two")];
  const { one, two } = medians(runs, { one: warmBatch(input, first, 1, 1), two: warmBatch(input, second, 2, 1) });
  requireSameFiles(first, second);
  table("Ten copies of the modules through a warm launcher", {
    "--jobs 1": { seconds: one.seconds },
    "--jobs 2": { seconds: two.seconds, "speed-up": one.seconds / two.seconds },
  });
}

/** The resident process's memory, as one small command follows another. */
export function endurance(): void {
  stopResident();
  const command = launched(theirs(join(ROOT, "examples", "histogram.spv")));
  const step = REQUESTS / 5;
  const rows: Record<string, Record<string, number>> = {};
  for (let done = step; done <= REQUESTS; done += step) {
    cost(["xargs", "-P2", "-I{}", ...command], "again\n".repeat(step));
    const [, served, megabytes] = /(\d+) commands served.* (\d+) MB/.exec(spirvana("server", "status")) ?? [];
    rows[`after ${served}`] = { MB: Number(megabytes) };
  }
  table("The resident process's memory, by commands served", rows);
}
