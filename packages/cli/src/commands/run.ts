import { run } from "@spirvana/interp";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import type { Arguments } from "../arguments/parse.js";
import { ENTRY, jsonText, STEPS, withInputs } from "../checking/inputs.js";
import { moduleToRun } from "../checking/subject.js";
import { STANDARD_STREAM } from "../files/input.js";
import { writeOutput } from "../files/output.js";
import { type Host, say } from "../host/host.js";
import { message, Refusal, Status } from "../outcome.js";
import { type Command, onlyInput, withInput } from "./command.js";

export const command: Command = {
  summary: "Run an entry point on the CPU, and print its outputs as JSON",
  usage: ["run [options] [FILE]"],
  options: [
    ENTRY,
    { flag: "--input", value: "FILE", description: "Inputs as JSON; what they leave out is made from the seed" },
    { flag: "--seed", value: "N", description: "Decides the inputs that are not given (default: 0)" },
    STEPS,
    GRAMMAR,
  ],
  run(args: Arguments, host: Host): Promise<Status> {
    const options = {
      entry: args.value(ENTRY.flag),
      seed: args.integer("--seed", 0),
      steps: args.integer(STEPS.flag, 1),
    };
    return withInput(host, onlyInput(args), grammarOf(args, host), (bytes): void => {
      const module = moduleToRun(bytes);
      const path = args.value("--input");
      const onWarning = (warning: string): void => say(host, message(path, `warning: ${warning}`));
      const result = withInputs(host, path, (inputs) => run(module, { ...options, inputs, onWarning }));
      writeOutput(host, STANDARD_STREAM, `${jsonText(result)}\n`);
      if (result.status === "finished") return;
      if (result.status === "undefined-behavior")
        throw new Refusal(Status.BadInput, `undefined behaviour: ${result.message}`);
      throw new Refusal(Status.CannotRun, `cannot run it to its end: ${result.message}`);
    });
  },
};
