import { OptionError } from "../runner/options.js";
import { modulePass, type Pass } from "../runner/pass.js";
import type { FlagDefinition, PassFlag } from "./flag.js";
import { OPTIMIZING_FLAGS } from "./optimizing.js";
import { TRANSFORMING_FLAGS } from "./transforming.js";

const DEFINITIONS: readonly FlagDefinition[] = [...OPTIMIZING_FLAGS, ...TRANSFORMING_FLAGS];

/** Every pass flag of spirv-opt, each with what becomes of it here. */
export const PASS_FLAGS: readonly PassFlag[] = DEFINITIONS;

/** A flag as it was given, with the passes that it stands for. */
export interface Request {
  readonly definition: PassFlag;
  readonly passes: readonly Pass[];
}

export function parseFlag(given: string): Request {
  const split = given.indexOf("=");
  const name = split < 0 ? given : given.slice(0, split);
  const value = split < 0 ? "" : given.slice(split + 1);
  const definition = DEFINITIONS.find(({ flag }: FlagDefinition): boolean => flag === name);
  if (!definition) throw new OptionError(`unknown flag ${name}`);
  if (split >= 0 && !definition.value) throw new OptionError(`${name} takes no value`);
  if (split < 0 && definition.value && !definition.valueIsOptional) {
    throw new OptionError(`${name} needs a value: ${definition.value}`);
  }
  return { definition, passes: definition.passes?.(value) ?? [warnOfNoEffect(name)] };
}

/** The passes that spirv-opt's flags stand for, in order. It throws an `OptionError` on a flag that cannot be used. */
export function passesOf(flags: readonly string[]): Pass[] {
  return flags.flatMap((flag: string): readonly Pass[] => parseFlag(flag).passes);
}

function warnOfNoEffect(flag: string): Pass {
  return modulePass("ignored", (_module, context): boolean => {
    context.warn(`${flag} has no effect: that optimization is not made`);
    return false;
  });
}
