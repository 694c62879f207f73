import type { Comparison } from "../engine/listing.js";
import type { Run } from "../engine/run.js";
import type { Step } from "../engine/steps.js";

/** What the panels show: one step of a run, in the whole module or in one function. */
export interface Scene {
  readonly run: Run;
  readonly step: Step;
  readonly functionId: number | undefined;
}

export function comparisonOf({ run, step, functionId }: Scene): Comparison {
  return { before: step.before, after: step.after, names: run.names, functionId };
}

export function titleOf({ passes }: Step): string {
  if (passes.length === 0) return "All passes";
  return passes.length > 2 ? `${passes[0]} and ${passes.length - 1} more` : passes.join(", ");
}

/** For the two sides of a step. */
export function headingsOf(step: Step): [string, string] {
  return step.passes.length === 0 ? ["Input", "Optimized"] : ["Before", `After ${titleOf(step)}`];
}

export function touches({ functions }: Step, functionId: number): boolean {
  return functions.some(({ id }): boolean => id === functionId);
}
