import { type Module, withGrammar } from "@spirvana/ir";
import { hideRestrictedConstants } from "./finish/restricted-constants.js";
import { type PassReport, Runner } from "./runner/context.js";
import type { PassOptions } from "./runner/options.js";
import type { Pass } from "./runner/pass.js";

/** Runs passes on a module, in order and in place. The module must be valid, and stays so. */
export function runPasses(module: Module, passes: readonly Pass[], options: PassOptions = {}): PassReport {
  const runner = new Runner(module, options);
  withGrammar(module.grammar, (): void => {
    let changed = false;
    for (let i = 0; i < passes.length; i++) changed = runner.run(passes[i] as Pass) || changed;
    if (changed) runner.run(hideRestrictedConstants);
  });
  return runner.report();
}
