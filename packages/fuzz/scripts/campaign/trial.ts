import type { Inputs } from "@spirvana/interp";
import { tabulate } from "@spirvana/ir/internal";
import type { FloatMode } from "@spirvana/passes";
import { invocationsOf } from "../../src/generate/family.js";
import { type Dialect, type Family, fuzz, generate, type Step } from "../../src/index.js";
import { EchoingRandom } from "../../src/random.js";
import type { Optimizer } from "./optimizers.js";
import type { Validator } from "./validator.js";

/** How a program is optimized and checked. */
export interface Settings {
  readonly seed: number;
  readonly flags: readonly string[];
  readonly float: FloatMode;
  /** How many runs the interpreter compares. */
  readonly runs: number;
  /** spirv-val's name for the rules that the program keeps. */
  readonly environment: string;
  /** Who judges validity besides our own validator. */
  readonly validator?: Validator | undefined;
  /** The only inputs to check on. Without them the interpreter searches. */
  readonly inputs?: Inputs | undefined;
}

/** One program of a campaign. */
export interface Trial extends Settings {
  /** The family and dialect of a random program, or the name of the module that was transformed. */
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

/** All of `basic` is within `compute`. */
const FAMILY_SHARES: readonly (readonly [Family, number])[] = [
  ["compute", 52],
  ["fragment", 26],
  ["subgroup", 20],
  ["kernel", 2],
];

/** Few inputs for many programs find more than many for few. Each invocation of a run has its own. */
const INPUTS: number = 24;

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
  const random = new EchoingRandom(seed + 2 ** 52);
  const float = random.pick(optimizer.floatModes);
  const dialect = random.pick(DIALECTS_FOR[float]);
  const flags = chooseFlags(random, optimizer.passes);
  const sample = samples[seed % samples.length];
  const [family] = FAMILY_SHARES[random.weighted(FAMILY_SHARES.map(([, share]): number => share))] as [Family, number];
  const original = sample?.binary ?? generate(seed, { family, dialect, size: random.pick([60, 120, 120, 200, 300]) });
  const count = sample || random.chance(0.3) ? random.between(5, 40) : 0;
  const variant = count === 0 ? { binary: original, steps: [] } : fuzz(original, { seed, count });
  const runs = sample ? INPUTS : INPUTS / invocationsOf(family);
  const environment = sample || family === "kernel" ? "spv1.6" : "vulkan1.3";
  const origin = sample?.name ?? `${family}.${dialect}`;
  return { seed, flags, float, runs, environment, origin, original, ...variant };
}

function chooseFlags(random: EchoingRandom, passes: readonly string[]): string[] {
  const preset = random.pick(["-O", "-O", "-Os"]);
  const kind = random.below(10);
  if (kind < 5) return [preset];
  if (kind < 6) return [random.pick(passes)];
  const openers = OPENERS.filter((): boolean => random.chance(0.6));
  const order = tabulate(random.between(1, 10), (): string => random.pick(passes));
  return [...openers, ...order, ...(random.chance(0.2) ? [preset] : [])];
}
