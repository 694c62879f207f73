import type { Func } from "@spirvana/ir";
import type { PassContext } from "./context.js";
import type { FunctionPass } from "./pass.js";

/** Runs passes on a function in turn. */
export function inTurn(name: string, passes: readonly FunctionPass[]): FunctionPass {
  const runOn = (fn: Func, context: PassContext): boolean => {
    let changed = false;
    for (const pass of passes) changed = context.runOn(fn, pass) || changed;
    return changed;
  };
  return { name, runOn, steps: passes };
}

/** A pass in a round, with when it is worth running. */
export interface Step {
  readonly pass: FunctionPass;
  /** A quick test without which it would find nothing. */
  readonly when?: (fn: Func) => boolean;
  /** Whether it should run in the first round alone. */
  readonly once?: boolean;
}

/** Runs passes on a function round after round, until none of the others follows up a change or the rounds are spent. */
export function untilStable(name: string, mostRounds: number, steps: readonly Step[]): FunctionPass {
  const runOn = (fn: Func, context: PassContext): boolean => {
    let changed = false;
    for (let at = 0, quiet = 0; quiet < steps.length && at < mostRounds * steps.length; at++) {
      const { pass, when, once } = steps[at % steps.length] as Step;
      quiet++;
      if ((once && at >= steps.length) || (when !== undefined && !when(fn)) || !context.runOn(fn, pass)) continue;
      changed = true;
      quiet = 1;
    }
    return changed;
  };
  return { name, runOn, steps: steps.map(({ pass }: Step): FunctionPass => pass) };
}
