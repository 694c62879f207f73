// What `--check` does before a module is written.
import { type CheckOptions, check, type Difference } from "@spirvana/interp";
import { decode, type Module } from "@spirvana/ir";
import { type OptimizeOptions, optimize, PASS_FLAGS } from "@spirvana/passes";
import { Refusal, Status } from "../outcome.js";
import { interpreting, saveTemporarily } from "./inputs.js";
import { differenceLines } from "./verdict.js";

function transforms(given: string): boolean {
  return PASS_FLAGS.some(({ flag, kind }): boolean => kind === "transforms" && given.split("=")[0] === flag);
}

/** Optimizes again, and tries the inputs of the difference after each pass. */
function firstPassAtFault(
  binary: Uint8Array,
  options: OptimizeOptions,
  { entry, inputs }: Difference,
): string | undefined {
  const original = decode(binary, options);
  const replay: CheckOptions = { float: options.float, entry, inputs, runs: 1 };
  let culprit: string | undefined;
  const afterPass = (name: string, module: Module): void => {
    if (culprit === undefined && check(original, module, replay).verdict === "different") culprit = name;
  };
  optimize(binary, { ...options, afterPass });
  return culprit;
}

function requireSame(before: Uint8Array, after: Uint8Array, options: OptimizeOptions, temporaryFolder: string): void {
  const result = interpreting(() => check(decode(before, options), decode(after, options), { float: options.float }));
  if (result.verdict === "same") return;
  if (result.verdict === "inconclusive")
    throw new Refusal(Status.CannotRun, `not written, for --check has no verdict: ${result.message}`);
  const culprit = firstPassAtFault(before, options, result.difference);
  const heading = `not written, for ${culprit ? `the pass ${culprit}` : "optimization"} changed what it computes:`;
  throw new Refusal(
    Status.BadInput,
    heading,
    differenceLines(result, (inputs): string => saveTemporarily(temporaryFolder, inputs)).map(
      (line: string): string => `  ${line}`,
    ),
  );
}

/**
 * Throws a `Refusal` unless the output computes the same as the input. Flags that change a module on purpose are left
 * out: each run of flags between them is checked against the module that it started from.
 */
export function checkOptimization(
  input: Uint8Array,
  output: Uint8Array,
  options: OptimizeOptions,
  temporaryFolder: string,
): void {
  const { flags = [] } = options;
  if (!flags.some(transforms)) {
    requireSame(input, output, options, temporaryFolder);
    return;
  }
  let binary = input;
  for (let start = 0, end = 1; start < flags.length; end++) {
    const isOnPurpose = transforms(flags[start] as string);
    if (end < flags.length && transforms(flags[end] as string) === isOnPurpose) continue;
    // The whole run has verified the input, which a later --legalize-hlsl may have excused.
    const stage = { ...options, beforeHlslLegalization: true, flags: flags.slice(start, end) };
    const result = optimize(binary, stage).binary;
    if (!isOnPurpose) requireSame(binary, result, stage, temporaryFolder);
    [binary, start] = [result, end];
  }
}
