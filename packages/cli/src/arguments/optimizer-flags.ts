import { type FlagKind, type OptimizeOptions, PASS_FLAGS } from "@spirvana/passes";
import { UsageError } from "../outcome.js";
import type { Arguments, Option } from "./parse.js";
import { TARGET_ENV, targetEnvOf } from "./target-env.js";
import { VERIFIER_FLAGS, verifyOptionsOf } from "./verifier-flags.js";

const HEADINGS: Readonly<Record<FlagKind, string>> = {
  optimizes: "Passes that keep a module's meaning",
  transforms: "Passes that change a module on purpose",
  ignored: "Accepted with a warning",
};

export const FLOAT: Option = {
  flag: "--float",
  value: "MODE",
  description: "Liberties with floats: exact, finite (default) or fast",
};

export function floatModeOf(args: Arguments): NonNullable<OptimizeOptions["float"]> {
  return args.choice(FLOAT.flag, ["exact", "finite", "fast"]) ?? "finite";
}

/** The flags that decide what becomes of a module, for each command that optimizes. */
export const OPTIMIZER_FLAGS: readonly Option[] = [
  FLOAT,
  TARGET_ENV,
  { flag: "-Oconfig", value: "FILE", description: "Read flags from FILE; a word that begins with # starts a comment" },
  {
    flag: "--specialize",
    value: "NAME=VALUE",
    description: "Fix the specialization constant of this name or id, before any pass",
  },
  { flag: "--preserve-bindings", description: "Keep unused resources that have a binding" },
  { flag: "--preserve-interface", description: "Keep unused variables in entry points' interfaces" },
  { flag: "--preserve-spec-constants", description: "Keep unused specialization constants" },
  {
    flag: "--max-id-bound",
    value: "N",
    description: "Write no id bound over N; above the usual limit, read one up to N",
  },
  { flag: "--unroll-limit", value: "N", description: "Let unrolling loops marked Unroll add at most N instructions" },
  { flag: "--disable-pass", value: "NAME", description: "Never run this pass; --time-report lists those that ran" },
  { flag: "--disable-rule", value: "NAME", description: "Never apply this rule; --time-report lists those that fired" },
  { flag: "--skip-validation", description: "Do not verify or validate the input", heading: "Verification" },
  { flag: "--validate-after-all", description: "Verify the module after each pass", heading: "Verification" },
  ...VERIFIER_FLAGS,
  ...PASS_FLAGS.map((flag): Option => ({ ...flag, heading: HEADINGS[flag.kind] })),
];

const KINDS: ReadonlyMap<string, FlagKind> = new Map(PASS_FLAGS.map(({ flag, kind }) => [flag, kind]));

/** Whether a flag changes the module on purpose. */
export function transforms(args: Arguments): boolean {
  return args.has("--specialize") || args.given.some(({ flag }): boolean => KINDS.get(flag) === "transforms");
}

/** What those flags ask of `optimize`, as plain data. */
export function optimizeOptionsOf(args: Arguments): OptimizeOptions {
  return {
    flags: args.given
      .filter(({ flag }): boolean => KINDS.has(flag))
      .map(({ flag, value }): string => (value === undefined ? flag : `${flag}=${value}`)),
    float: floatModeOf(args),
    specialize: specializationOf(args),
    targetVersion: targetEnvOf(args)?.version,
    preserveBindings: args.has("--preserve-bindings"),
    preserveInterface: args.has("--preserve-interface"),
    preserveSpecConstants: args.has("--preserve-spec-constants"),
    maxIdBound: args.integer("--max-id-bound", 1),
    unrollLimit: args.integer("--unroll-limit", 0),
    disabledPasses: args.all("--disable-pass"),
    disabledRules: args.all("--disable-rule"),
    skipValidation: args.has("--skip-validation"),
    verifyEach: args.has("--validate-after-all"),
    ...verifyOptionsOf(args),
  };
}

function specializationOf(args: Arguments): OptimizeOptions["specialize"] {
  const pairs = args.all("--specialize").map((given): [string, string] => {
    const [, key, value] = /^(.+)=([^=]+)$/s.exec(given) ?? [];
    if (!key || !value) throw new UsageError(`--specialize takes a name or id, = and a value, not '${given}'`);
    return [key, value];
  });
  return pairs.length === 0 ? undefined : Object.fromEntries(pairs);
}
