import { reduce, reduceSteps } from "../../src/index.js";
import { shrink } from "../../src/reduce/shrink.js";
import { judge, symptomOf, type Verdict } from "./judge.js";
import type { Optimizer } from "./optimizers.js";
import type { Settings, Trial } from "./trial.js";

/** A failure with all that it does not need taken away. */
export interface Finding extends Settings {
  readonly binary: Uint8Array;
  readonly verdict: Verdict;
}

/** Shrinks the flags, the transformations and then the module, while the symptom stays the same. */
export async function minimize(trial: Trial, verdict: Verdict, optimizer: Optimizer): Promise<Finding> {
  const { inputs } = verdict;
  // Most of a judgement is running the module, which only a difference needs.
  const runs = verdict.outcome === "difference" ? trial.runs : 0;
  let { flags, binary } = trial;
  const fails = (candidate: Uint8Array, tried: readonly string[] = flags): boolean =>
    symptomOf(judge(candidate, { ...trial, inputs, runs, flags: tried }, optimizer)) === symptomOf(verdict);
  const shrinkFlags = (): Promise<boolean> =>
    shrink(
      (): number => flags.length,
      async (start: number, end: number): Promise<boolean> => {
        const fewer = flags.toSpliced(start, end - start);
        if (!fails(binary, fewer)) return false;
        flags = fewer;
        return true;
      },
    );
  await shrinkFlags();
  if (trial.steps.length !== 0) binary = (await reduceSteps(trial.original, trial.steps, fails)).binary;
  do binary = await reduce(binary, fails);
  while (await shrinkFlags());
  const settings = { ...trial, inputs, runs, flags };
  return { ...settings, binary, verdict: judge(binary, settings, optimizer) };
}
