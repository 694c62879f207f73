// What `--check` does before a module is written.
import { checkOptimization, type Optimizer } from "@spirvana/interp";
import { decode } from "@spirvana/ir";
import { type OptimizeOptions, optimize, stagesOf } from "@spirvana/passes";
import { Refusal, Status } from "../outcome.js";
import { interpreting, saveTemporarily } from "./inputs.js";
import { differenceLines } from "./verdict.js";

function requireSame(before: Uint8Array, after: Uint8Array, options: OptimizeOptions, temporaryFolder: string): void {
  const optimizer: Optimizer = (afterPass) =>
    decode(afterPass ? optimize(before, { ...options, afterPass }).binary : after, options);
  const result = interpreting(() => checkOptimization(decode(before, options), optimizer, { float: options.float }));
  if (result.verdict === "same") return;
  if (result.verdict === "inconclusive")
    throw new Refusal(Status.CannotRun, `not written, for --check has no verdict: ${result.message}`);
  const heading = `not written, for ${result.pass ? `the pass ${result.pass}` : "optimization"} changed what it computes:`;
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
export function requireSameMeaning(
  input: Uint8Array,
  output: Uint8Array,
  options: OptimizeOptions,
  temporaryFolder: string,
): void {
  if (options.specialize) {
    const fixed = optimize(input, { ...options, beforeHlslLegalization: true, flags: [] }).binary;
    requireSameMeaning(fixed, output, { ...options, specialize: undefined }, temporaryFolder);
    return;
  }
  const stages = stagesOf(options.flags ?? []);
  if (stages.every(({ keepsMeaning }): boolean => keepsMeaning)) {
    requireSame(input, output, options, temporaryFolder);
    return;
  }
  let binary = input;
  for (const { flags, keepsMeaning } of stages) {
    // The whole run has verified the input, which a later --legalize-hlsl may have excused.
    const stage = { ...options, beforeHlslLegalization: true, flags };
    const result = optimize(binary, stage).binary;
    if (keepsMeaning) requireSame(binary, result, stage, temporaryFolder);
    binary = result;
  }
}
