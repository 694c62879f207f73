import { ruleNames } from "@spirvana/fold";
import { OptionError, type PassOptions } from "../runner/options.js";
import { type Pass, passesByName } from "../runner/pass.js";

const FLOAT_MODES: readonly string[] = ["exact", "finite", "fast"];

/** The passes of the presets, which may be disabled in any run. Importing them would put them all in every bundle. */
export const PRESET_NAMES: readonly string[] = [
  "compact-ids",
  "constant-arguments",
  "constant-offsets",
  "constant-tables",
  "correlate-tests",
  "dead-code",
  "dead-functions",
  "dead-globals",
  "dead-parameters",
  "dead-parts",
  "dead-stores",
  "fill-constant-lanes",
  "fold-spec-ops",
  "gather-outputs",
  "hide-restricted-constants",
  "hoist-common",
  "hoist-invariants",
  "identical-functions",
  "if-conversion",
  "inline",
  "join-conditions",
  "merge-duplicates",
  "merge-returns",
  "narrow-loads",
  "nest-exits",
  "optimize-calls",
  "optimize-function",
  "pass-by-value",
  "portable-shapes",
  "private-to-local",
  "promote-variables",
  "propagate-constants",
  "propagate-copies",
  "reconsider-calls",
  "share-variables",
  "simplify",
  "simplify-flow",
  "sink-common",
  "split-aggregates",
  "split-phis",
  "thread-jumps",
  "to-values",
  "unify-indices",
  "unread-variables",
  "unroll",
  "unswitch",
  "vectorize",
  "widen-loads",
];

/** Refuses a misspelt option, which would leave on the very rewrite that someone needs to avoid. */
export function checkOptions(
  passes: readonly Pass[],
  { float, disabledPasses, disabledRules, rules }: PassOptions,
): void {
  if (float !== undefined && !FLOAT_MODES.includes(float)) {
    throw new OptionError(`float is one of ${FLOAT_MODES.join(", ")}, and not ${JSON.stringify(float)}`);
  }
  for (const name of disabledPasses ?? []) {
    const known = new Set([...PRESET_NAMES, ...passesByName(passes).keys()]);
    if (!known.has(name)) throw new OptionError(`no pass is named ${name}; there are ${[...known].sort().join(", ")}`);
  }
  for (const name of disabledRules ?? []) {
    if (!ruleNames().includes(name) && !rules?.some((rule): boolean => rule.name === name)) {
      throw new OptionError(`no rule is named ${name}`);
    }
  }
}
