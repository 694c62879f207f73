import { type CheckOptions, check, type Inputs } from "@spirvana/interp";
import { type Module, withGrammar } from "@spirvana/ir";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import { FLOAT, floatModeOf } from "../arguments/optimizer-flags.js";
import type { Arguments } from "../arguments/parse.js";
import { ENTRY, jsonText, STEPS, saveTemporarily, withInputs } from "../checking/inputs.js";
import { moduleToRun } from "../checking/subject.js";
import { differenceLines } from "../checking/verdict.js";
import { STANDARD_STREAM } from "../files/input.js";
import { writeOutput } from "../files/output.js";
import { protectModules } from "../files/real-paths.js";
import { type Host, temporaryFolderOf } from "../host/host.js";
import { failure, printable, Refusal, report, Status, UsageError } from "../outcome.js";
import { type Command, withInput } from "./command.js";

export const command: Command = {
  summary: "Run two modules on the same inputs, and say whether AFTER gives only what BEFORE could",
  usage: ["check [options] BEFORE AFTER"],
  options: [
    FLOAT,
    { ...ENTRY, value: "NAME[:NEW]", description: "Check only this entry point, which AFTER may call NEW" },
    { flag: "--seed", value: "N", description: "Decides the inputs (default: 0)" },
    {
      flag: "--runs",
      value: "N",
      description: "Runs to compare for each entry point (default: up to 1024, by their cost)",
    },
    STEPS,
    { flag: "--keep-spec-constants", description: "Leave specialization constants at their defaults" },
    { flag: "--input", value: "FILE", description: "Compare on these inputs alone" },
    {
      flag: "--save-input",
      value: "FILE",
      description: "Where the inputs of a difference go (default: a temporary file)",
    },
    GRAMMAR,
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const options: CheckOptions = {
      float: floatModeOf(args),
      entry: args.value(ENTRY.flag),
      seed: args.integer("--seed", 0),
      runs: args.integer("--runs", 1),
      steps: args.integer(STEPS.flag, 1),
      keepSpecConstants: args.has("--keep-spec-constants"),
    };
    if (args.files.length !== 2) throw new UsageError("check needs two modules, BEFORE and AFTER");
    if (args.files.every((path): boolean => path === STANDARD_STREAM))
      throw new UsageError("only one module can be standard input");
    const savePath = args.value("--save-input");
    protectModules(host, "--save-input", savePath, args.files);
    const save = (inputs: Inputs): string => {
      if (savePath === undefined) return saveTemporarily(temporaryFolderOf(host), inputs);
      writeOutput(host, savePath, `${jsonText(inputs)}\n`);
      return savePath;
    };
    const grammar = grammarOf(args, host);
    const modules: Module[] = [];
    for (const path of args.files) {
      const status = await withInput(
        host,
        path,
        grammar,
        (bytes): void => void modules.push(moduleToRun(bytes, modules[0])),
      );
      if (status !== Status.Success) return status;
    }
    try {
      const [before, after] = modules as [Module, Module];
      const result = withInputs(host, args.value("--input"), (inputs) =>
        withGrammar(grammar, () => check(before, after, { ...options, inputs })),
      );
      if (result.verdict === "inconclusive") throw new Refusal(Status.CannotRun, `no verdict: ${result.message}`);
      const lines = result.verdict === "same" ? [result.message] : differenceLines(result, save);
      writeOutput(host, STANDARD_STREAM, `${lines.map(printable).join("\n")}\n`);
      return result.verdict === "same" ? Status.Success : Status.BadInput;
    } catch (error) {
      return report(host, failure(error, args.files[0]));
    }
  },
};
