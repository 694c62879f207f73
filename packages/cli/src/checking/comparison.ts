// One pair of files of `check`, on any thread.
import { type CheckOptions, type CheckResult, check, type Inputs } from "@spirvana/interp";
import { type Grammar, type Module, withGrammar } from "@spirvana/ir";
import { readFile } from "../files/input.js";
import type { Whereabouts } from "../host/host.js";
import { failure, type Outcome } from "../outcome.js";
import { readEachInputs } from "./input-files.js";
import { interpreting, jsonText } from "./inputs.js";
import { moduleToRun } from "./subject.js";

/** A module's path, with its bytes if they have been read. */
export interface Side {
  readonly path: string;
  readonly bytes?: Uint8Array;
}

export interface Pair {
  readonly before: Side;
  readonly after: Side;
}

/** What all pairs of a command line share. It is plain data, so that a worker can be sent it. */
export interface Comparing extends Whereabouts {
  readonly options: Omit<CheckOptions, "inputs">;
  readonly inputFiles: readonly string[];
  readonly grammar: Grammar | undefined;
}

/** A result, or why the modules could not be compared. */
export type Compared = CheckResult | ({ readonly verdict: "failed" } & Outcome);

export async function compare({ before, after }: Pair, comparing: Comparing): Promise<Compared> {
  const { options, inputFiles, grammar } = comparing;
  let blamed = before.path;
  const load = ({ path, bytes }: Side, original?: Module): Module => {
    blamed = path;
    return moduleToRun(bytes ?? readFile(comparing, path), original);
  };
  try {
    const inputs = await readEachInputs(comparing, inputFiles);
    const result = withGrammar(grammar, (): CheckResult => {
      const first = load(before);
      const second = load(after, first);
      blamed = before.path;
      return interpreting(() => check(first, second, { ...options, inputs }), inputFiles);
    });
    if (result.verdict !== "different" || !result.difference.inputs) return result;
    // Only this thread knows which files the data came from.
    const saved: Inputs = JSON.parse(jsonText(result.difference.inputs));
    return { ...result, difference: { ...result.difference, inputs: saved } };
  } catch (error) {
    return { verdict: "failed", ...failure(error, blamed) };
  }
}

/** What a worker thread is asked to do. */
export interface ComparisonTask {
  readonly pairs: readonly Pair[];
  readonly comparing: Comparing;
}

export async function compareAll({ pairs, comparing }: ComparisonTask): Promise<Compared[]> {
  const results: Compared[] = [];
  for (const pair of pairs) results.push(await compare(pair, comparing));
  return results;
}
