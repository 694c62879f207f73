import { type Module, withGrammar } from "@spirvana/ir";
import type { PassOptions } from "../runner/options.js";
import type { Pass, PassList } from "../runner/pass.js";
import type { PassReport } from "../runner/report.js";
import { Runner } from "../runner/runner.js";
import { checkOptions } from "./check-options.js";
import { portableShapes } from "./finish/portable-shapes.js";
import { hideRestrictedConstants } from "./finish/restricted-constants.js";

/**
 * Runs passes on a valid module, in order and in place. If they changed it, it also puts right what rewriting can leave
 * behind: shapes that translators and drivers trip over, and constants where only a computed operand is valid.
 */
export function runPasses(module: Module, list: PassList, options: PassOptions = {}): PassReport {
  const passes = list.flat();
  checkOptions(passes, options);
  const runner = new Runner(module, options);
  const lastOnCode = passes.findLastIndex((pass: Pass): boolean => "runOn" in pass || pass.steps !== undefined);
  withGrammar(module.grammar, (): void => {
    let changed = false;
    for (let i = 0; i < passes.length; i++) {
      const pass = passes[i] as Pass;
      changed = runner.run(pass) || changed;
      if (changed && i === lastOnCode && pass !== portableShapes) runner.run(portableShapes);
    }
    if (changed) runner.run(hideRestrictedConstants);
  });
  return runner.report();
}
