import { type FunctionPass, functionPass } from "./pass.js";

/** Runs passes on a function in turn. */
export function inTurn(name: string, passes: readonly FunctionPass[]): FunctionPass {
  return functionPass(name, (fn, context): boolean => {
    let changed = false;
    for (const pass of passes) changed = context.runOn(fn, pass) || changed;
    return changed;
  });
}

/** Runs passes on a function round after round, until each has run since the last change or the rounds are spent. */
export function untilStable(name: string, mostRounds: number, passes: readonly FunctionPass[]): FunctionPass {
  return functionPass(name, (fn, context): boolean => {
    let changed = false;
    for (let step = 0, quiet = 0; quiet < passes.length && step < mostRounds * passes.length; step++) {
      quiet++;
      if (!context.runOn(fn, passes[step % passes.length] as FunctionPass)) continue;
      changed = true;
      quiet = 0;
    }
    return changed;
  });
}
