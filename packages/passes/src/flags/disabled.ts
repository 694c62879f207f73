import { ruleNames } from "@spirvana/fold";
import { hideRestrictedConstants } from "../finish/restricted-constants.js";
import { SIZE_PRESET, SPEED_PRESET } from "../presets.js";
import { OptionError, type PassOptions } from "../runner/options.js";
import { type Pass, passesByName } from "../runner/pass.js";

/** Refuses a misspelt name, which would leave on the very rewrite that someone needs to avoid. */
export function checkDisabledNames(
  passes: readonly Pass[],
  { disabledPasses, disabledRules, rules }: PassOptions,
): void {
  for (const name of disabledPasses ?? []) {
    const known = passesByName([...SPEED_PRESET, ...SIZE_PRESET, ...passes, hideRestrictedConstants]);
    if (!known.has(name))
      throw new OptionError(`no pass is named ${name}; there are ${[...known.keys()].sort().join(", ")}`);
  }
  for (const name of disabledRules ?? []) {
    if (!ruleNames().includes(name) && !rules?.some((rule): boolean => rule.name === name)) {
      throw new OptionError(`no rule is named ${name}`);
    }
  }
}
