import { mkdirSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { findModules } from "../files/find.js";
import { STANDARD_STREAM } from "../files/input.js";
import { FileError, UsageError } from "../outcome.js";
import type { Job } from "./job.js";

const IGNORES_CASE: boolean = process.platform === "win32" || process.platform === "darwin";

/** One spelling for all that name a file. */
export function identity(path: string): string {
  return IGNORES_CASE ? resolve(path).toLowerCase() : resolve(path);
}

/** Pairs each module with its place under `outputFolder` and, if no two jobs clash, makes the folders. */
export async function planJobs(paths: readonly string[], outputFolder: string): Promise<Job[]> {
  if (paths.length === 0 || paths.includes(STANDARD_STREAM)) {
    throw new UsageError("--out-dir needs files or folders: standard input has no name to write under");
  }
  const outputTree = join(identity(outputFolder), sep);
  const jobs: Job[] = [];
  for (const path of paths) {
    // An output folder inside an input folder holds an earlier run's results, not inputs.
    const tree = join(identity(path), sep);
    const holdsOutput = outputTree !== tree && outputTree.startsWith(tree);
    for (const { path: input, name } of await findModules(path)) {
      if (holdsOutput && identity(input).startsWith(outputTree)) continue;
      jobs.push({ input, output: join(outputFolder, name.replace(/\.spvasm$/i, ".spv")) });
    }
  }
  const distinct = withoutClashes(jobs);
  for (const folder of new Set(distinct.map(({ output }): string => dirname(output)))) {
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new FileError(folder, "write", error);
    }
  }
  return distinct;
}

/** Drops repeats of a job, and refuses jobs whose results would depend on their order. */
function withoutClashes(jobs: readonly Job[]): Job[] {
  const byOutput = new Map<string, Job>();
  for (const job of jobs) {
    const output = identity(job.output);
    const other = byOutput.get(output);
    if (other && identity(other.input) !== identity(job.input)) {
      throw new UsageError(`${other.input} and ${job.input} would both be written to ${job.output}`);
    }
    byOutput.set(output, job);
  }
  const distinct = [...byOutput.values()];
  for (const job of distinct) {
    const writer = byOutput.get(identity(job.input));
    if (writer && writer !== job) throw new UsageError(`${writer.input} would be written over the input ${job.input}`);
  }
  return distinct;
}
