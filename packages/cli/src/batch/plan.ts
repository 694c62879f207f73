import { mkdirSync } from "node:fs";
import { dirname, relative } from "node:path";
import { type FoundFile, findModules, isFolder, under } from "../files/find.js";
import { STANDARD_STREAM } from "../files/input.js";
import { isWithin, RealPaths } from "../files/real-paths.js";
import { type Host, locate } from "../host/host.js";
import { FileError, UsageError } from "../outcome.js";
import type { Job } from "./job.js";

/** A job with the identities of its files. */
interface Planned {
  readonly job: Job;
  readonly reads: string;
  readonly writes: string;
}

/** The modules that one argument stands for. */
export interface Inputs {
  readonly path: string;
  readonly modules: readonly FoundFile[];
}

export async function findInputs(host: Host, paths: readonly string[]): Promise<Inputs[]> {
  if (paths.length === 0 || paths.includes(STANDARD_STREAM)) {
    throw new UsageError("--out-dir needs files or folders: standard input has no name to write under");
  }
  const inputs: Inputs[] = [];
  for (const path of paths) inputs.push({ path, modules: await findModules(host, path) });
  return inputs;
}

/** Pairs each module with its place under `outputFolder`, unless two jobs clash. */
export function planJobs(host: Host, inputs: readonly Inputs[], outputFolder: string): Job[] {
  const real = new RealPaths(host);
  const outputTree = real.identity(outputFolder);
  const planned: Planned[] = [];
  for (const { path, modules } of inputs) {
    // An output folder that is met on the way through an input folder holds an earlier run's results, not inputs.
    const skipsOutputs = isFolder(host, path) && !isWithin(real.identity(path), outputTree);
    const countBefore = planned.length;
    for (const { path: input, name } of modules) {
      const reads = real.identity(input);
      if (skipsOutputs && isWithin(reads, outputTree)) continue;
      const output = under(outputFolder, name.replace(/\.spvasm$/i, ".spv"));
      const writes = real.identity(output);
      if (reads === writes && relative(locate(host, input), locate(host, output)) !== "") {
        throw new UsageError(`${output} is the input ${input}; to optimize in place, give both by one path`);
      }
      planned.push({ job: { input, output }, reads, writes });
    }
    if (planned.length === countBefore) throw new UsageError(`every module of ${path} is inside ${outputFolder}`);
  }
  return withoutClashes(planned);
}

/** Drops repeats of a job, and refuses jobs whose results would depend on their order. */
function withoutClashes(planned: readonly Planned[]): Job[] {
  const writers = new Map<string, Planned>();
  for (const each of planned) {
    const other = writers.get(each.writes);
    if (other && other.reads !== each.reads) {
      throw new UsageError(`${other.job.input} and ${each.job.input} would both be written to ${each.job.output}`);
    }
    writers.set(each.writes, each);
  }
  return Array.from(writers.values(), ({ job, reads }): Job => {
    const writer = writers.get(reads)?.job;
    if (writer && writer !== job) throw new UsageError(`${writer.input} would be written over the input ${job.input}`);
    return job;
  });
}

export function makeFolders(host: Host, jobs: readonly Job[]): void {
  for (const folder of new Set(jobs.map(({ output }): string => dirname(output)))) {
    try {
      mkdirSync(locate(host, folder), { recursive: true });
    } catch (error) {
      throw new FileError(folder, "write", error);
    }
  }
}
