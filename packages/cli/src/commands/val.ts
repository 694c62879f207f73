import { SpirvError } from "@spirvana/ir";
import type { Limits, ValidateOptions } from "@spirvana/validate";
import type { Environment } from "@spirvana/validate/environments";
import type { Arguments, Option } from "../arguments/parse.js";
import { TARGET_ENV, targetEnvOf } from "../arguments/target-env.js";
import { VALIDATOR_FLAGS, VERIFIER_FLAGS, validateOptionsOf } from "../arguments/verifier-flags.js";
import { findingsOf, outcomeOf, type PlacedFinding } from "../checking/validation.js";
import { STANDARD_STREAM } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { writeOutput } from "../files/output.js";
import type { Host } from "../host/host.js";
import { report, Status } from "../outcome.js";
import { type Command, withEachInput } from "./command.js";

const LIMIT_FLAGS: readonly (readonly [flag: string, keyof Limits, what: string])[] = [
  ["--max-struct-members", "structMembers", "members in a struct"],
  ["--max-struct-depth", "structDepth", "levels of structs"],
  ["--max-local-variables", "localVariables", "variables in a function"],
  ["--max-global-variables", "globalVariables", "variables outside functions"],
  ["--max-switch-branches", "switchBranches", "cases in a switch"],
  ["--max-function-args", "functionArgs", "parameters of a function"],
  ["--max-control-flow-nesting-depth", "controlFlowNestingDepth", "levels of control flow"],
  ["--max-access-chain-indexes", "accessChainIndexes", "indices in an access chain"],
  ["--max-id-bound", "idBound", "as the id bound"],
];

export const command: Command = {
  summary: "Validate in full, as spirv-val does; silent if all is well",
  usage: ["val [options] [FILE | FOLDER | PATTERN]..."],
  options: [
    TARGET_ENV,
    { flag: "--json", description: "Write every file's findings to standard output as JSON" },
    ...VERIFIER_FLAGS,
    ...VALIDATOR_FLAGS,
    ...LIMIT_FLAGS.map(
      ([flag, , what]): Option => ({ flag, value: "N", description: `Allow at most N ${what}`, heading: "Limits" }),
    ),
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const target = targetEnvOf(args);
    const options = { ...validateOptionsOf(args), limits: limitsOf(args) };
    const files: { file: string; findings: PlacedFinding[] }[] = [];
    let status = Status.Success;
    const reading = await withEachInput(host, args, (bytes, file): void => {
      const findings = findingsIn(bytes, target, options);
      if (findings.length !== 0) status = Status.BadInput;
      if (args.has("--json")) files.push({ file, findings });
      else report(host, outcomeOf(findings, file));
    });
    if (args.has("--json")) writeOutput(host, STANDARD_STREAM, `${JSON.stringify({ version: 1, files }, null, 2)}\n`);
    return Math.max(status, reading);
  },
};

function limitsOf(args: Arguments): Limits | undefined {
  const given = LIMIT_FLAGS.filter(([flag]): boolean => args.has(flag));
  if (given.length === 0) return undefined;
  return Object.fromEntries(given.map(([flag, name]): [string, number | undefined] => [name, args.integer(flag, 0)]));
}

/** A file that does not even give a binary has that as its one finding. */
function findingsIn(bytes: Uint8Array, target: Environment | undefined, options: ValidateOptions): PlacedFinding[] {
  try {
    return withBinary(bytes, target, (binary, locate): PlacedFinding[] => findingsOf(binary, options, locate));
  } catch (error) {
    if (!(error instanceof SpirvError)) throw error;
    const { kind, reason, place } = error;
    const where =
      place && "line" in place
        ? { line: place.line, column: place.column, instruction: place.text.trim().slice(0, 400) }
        : place;
    return [{ rule: kind, message: reason, facts: {}, ...where }];
  }
}
