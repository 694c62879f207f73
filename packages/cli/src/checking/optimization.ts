// What `--check` does before a module is written.
import { type CheckResult, checkOptimization, type Optimizer } from "@spirvana/interp";
import { decode } from "@spirvana/ir";
import { type OptimizeOptions, optimize, stagesOf } from "@spirvana/passes";
import type { Checking } from "../arguments/check-flags.js";
import type { Whereabouts } from "../host/host.js";
import { Refusal, Status } from "../outcome.js";
import { readEachInputs } from "./input-files.js";
import { interpreting, saveTemporarily } from "./inputs.js";
import { ADVICE, differenceLines } from "./verdict.js";

/** Throws a `Refusal` unless the output computes the same as the input. It gives a warning if its runs showed too little. */
type Checker = (input: Uint8Array, output: Uint8Array, options: OptimizeOptions) => string[];

function warningsOf(result: CheckResult & { readonly pass?: string }, temporaryFolder: string): string[] {
  if (result.verdict === "same") return [];
  if (result.verdict === "inconclusive") {
    if (result.lacksOnlyCoverage)
      return [`--check has no verdict: ${result.message.replace(/\n */g, "; ")}; ${ADVICE}`];
    throw new Refusal(Status.CannotRun, `not written, for --check has no verdict: ${result.message}`);
  }
  const heading = `not written, for ${result.pass ? `the pass ${result.pass}` : "optimization"} changed what it computes:`;
  const lines = differenceLines(result, (inputs): string => saveTemporarily(temporaryFolder, inputs));
  throw new Refusal(
    Status.BadInput,
    heading,
    lines.map((line: string): string => `  ${line}`),
  );
}

/** Flags that change a module on purpose are left out: each run of flags between them is checked on its own. */
function inStages(checkStage: Checker, input: Uint8Array, output: Uint8Array, options: OptimizeOptions): string[] {
  if (options.specialize) {
    const fixed = optimize(input, { ...options, beforeHlslLegalization: true, flags: [] }).binary;
    return inStages(checkStage, fixed, output, { ...options, specialize: undefined });
  }
  const stages = stagesOf(options.flags ?? []);
  if (stages.every(({ keepsMeaning }): boolean => keepsMeaning)) return checkStage(input, output, options);
  let binary = input;
  return stages.flatMap(({ flags, keepsMeaning }): string[] => {
    // The whole run has verified the input, which a later --legalize-hlsl may have excused.
    const stage = { ...options, beforeHlslLegalization: true, flags };
    const before = binary;
    binary = optimize(before, stage).binary;
    return keepsMeaning ? checkStage(before, binary, stage) : [];
  });
}

export async function checkerFor(
  place: Whereabouts & { readonly temporaryFolder: string },
  { inputFiles, ...settings }: Checking,
): Promise<Checker> {
  const inputs = await readEachInputs(place, inputFiles);
  const checkStage: Checker = (before, after, options) => {
    const optimizer: Optimizer = (afterPass) =>
      decode(afterPass ? optimize(before, { ...options, afterPass }).binary : after, options);
    const compare = () =>
      checkOptimization(decode(before, options), optimizer, { ...settings, inputs, float: options.float });
    return warningsOf(interpreting(compare, inputFiles), place.temporaryFolder);
  };
  return (input, output, options) => inStages(checkStage, input, output, options);
}
