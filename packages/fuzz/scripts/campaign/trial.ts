import type { Inputs } from "@spirvana/interp";
import type { FloatMode } from "@spirvana/passes";
import { type Dialect, fuzz, generate, type Step } from "../../src/index.js";
import { Random, times } from "../../src/random.js";
import type { Optimizer } from "./optimizers.js";

/** How a program is optimized and checked. */
export interface Settings {
  readonly seed: number;
  readonly flags: readonly string[];
  readonly float: FloatMode;
  /** The only inputs to check on. Without them the interpreter searches. */
  readonly inputs?: Inputs | undefined;
}

/** One program of a campaign. */
export interface Trial extends Settings {
  /** The dialect of a random program, or the name of the module that was transformed. */
  readonly origin: string;
  readonly original: Uint8Array;
  readonly steps: readonly Step[];
  /** The original after the steps. */
  readonly binary: Uint8Array;
}

/** A module to transform. */
export interface Sample {
  readonly name: string;
  readonly binary: Uint8Array;
}

/** Only a portable program keeps its branches and integers when floats are reassociated. */
const DIALECTS_FOR: Readonly<Record<FloatMode, readonly Dialect[]>> = {
  exact: ["portable", "finite", "ieee", "ieee"],
  finite: ["portable", "finite", "finite", "ieee"],
  fast: ["portable"],
};

/** Without some of these first, a later pass meets little but loads and stores. */
const OPENERS: readonly string[] = [
  "--inline-entry-points-exhaustive",
  "--private-to-local",
  "--scalar-replacement",
  "--ssa-rewrite",
];

/** Everything about a trial follows from its seed. With samples, it transforms one of them and generates nothing. */
export function planTrial(seed: number, optimizer: Optimizer, samples: readonly Sample[] = []): Trial {
  // The program draws from the seed's own stream.
  const random = new Random(seed + 2 ** 52);
  const float = random.pick(optimizer.floatModes);
  const dialect = random.pick(DIALECTS_FOR[float]);
  const flags = chooseFlags(random, optimizer.passes);
  const sample = samples[seed % samples.length];
  const original = sample?.binary ?? generate(seed, { dialect, size: random.pick([60, 120, 120, 200, 300]) });
  const count = sample || random.chance(0.3) ? random.between(5, 40) : 0;
  const variant = count === 0 ? { binary: original, steps: [] } : fuzz(original, { seed, count });
  return { seed, flags, float, origin: sample?.name ?? dialect, original, ...variant };
}

function chooseFlags(random: Random, passes: readonly string[]): string[] {
  const preset = random.pick(["-O", "-O", "-Os"]);
  const kind = random.below(10);
  if (kind < 5) return [preset];
  if (kind < 6) return [random.pick(passes)];
  const openers = OPENERS.filter((): boolean => random.chance(0.6));
  const order = times(random.between(1, 10), (): string => random.pick(passes));
  return [...openers, ...order, ...(random.chance(0.2) ? [preset] : [])];
}
