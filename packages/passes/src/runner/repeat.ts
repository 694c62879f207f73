import type { Func } from "@spirvana/ir";
import { now } from "@spirvana/ir/internal";
import type { FunctionPass, Pass, PassContext, PassList } from "./pass.js";
import { Worklist } from "./worklist.js";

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

/**
 * Runs passes on a function round after round, until none of the others follows up a change or the rounds are spent.
 * Each gets as its worklist what was edited since it last ran.
 */
export function inRounds(name: string, mostRounds: number, steps: readonly Step[]): FunctionPass {
  const runOn = (fn: Func, context: PassContext): boolean => {
    const lastLooks = steps.map((): number => 0);
    let changed = false;
    for (let at = 0, quiet = 0; quiet < steps.length && at < mostRounds * steps.length; at++) {
      const place = at % steps.length;
      const { pass, when, once } = steps[place] as Step;
      quiet++;
      if ((once && at >= steps.length) || (when !== undefined && !when(fn))) continue;
      const start = now(fn);
      const hasChanged = context.runOnPart(fn, pass, new Worklist(lastLooks[place] as number));
      // What a pass tried and took back is not worth trying again.
      lastLooks[place] = hasChanged ? start : now(fn);
      if (!hasChanged) continue;
      changed = true;
      quiet = 1;
    }
    return changed;
  };
  return { name, runOn, steps: steps.map(({ pass }: Step): FunctionPass => pass) };
}

/** Passes that undo each other would go on for ever. */
const MOST_ROUNDS: number = 100;

/**
 * Runs passes again and again, until a whole round changes nothing. If each is a function pass, so is the result, and
 * only the functions that still change are visited again.
 */
export function untilStable(...passes: readonly FunctionPass[]): FunctionPass;
/** The same with passes on the whole module among them. */
export function untilStable(...passes: PassList): Pass;
export function untilStable(...passes: PassList): Pass {
  const steps = passes.flat();
  const repeat = (context: PassContext, run: (pass: Pass) => boolean): boolean => {
    let changers: Pass[] = [];
    for (let round = 0; round < MOST_ROUNDS; round++) {
      changers = steps.filter(run);
      if (changers.length === 0) return round !== 0;
    }
    context.warn(`not stable after ${MOST_ROUNDS} rounds: ${changers.map(({ name }): string => name).join(", ")}`);
    return true;
  };
  const name = "until-stable";
  if (steps.every((pass: Pass): boolean => "runOn" in pass)) {
    return {
      name,
      steps,
      runOn: (fn, context): boolean => repeat(context, (pass): boolean => context.runOn(fn, pass as FunctionPass)),
    };
  }
  return { name, steps, run: (_module, context): boolean => repeat(context, (pass): boolean => context.run(pass)) };
}
