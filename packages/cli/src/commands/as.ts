import { assemble, isBinary, SpirvError } from "@spirvana/ir";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import type { Arguments } from "../arguments/parse.js";
import { TARGET_ENV, targetEnvOf } from "../arguments/target-env.js";
import { sourceText } from "../files/module-input.js";
import { writeOutput } from "../files/output.js";
import type { Host } from "../host/host.js";
import type { Status } from "../outcome.js";
import { type Command, onlyInput, withInput } from "./command.js";

export const command: Command = {
  summary: "Assemble text in spirv-as's syntax",
  usage: ["as [options] [FILE]"],
  options: [
    { flag: "-o", value: "FILE", description: "Where the binary goes (default: out.spv)" },
    { flag: "--preserve-numeric-ids", description: "Give %N the id N" },
    TARGET_ENV,
    GRAMMAR,
  ],
  run(args: Arguments, host: Host): Promise<Status> {
    const options = { version: targetEnvOf(args)?.version, preserveNumericIds: args.has("--preserve-numeric-ids") };
    return withInput(host, onlyInput(args), grammarOf(args, host), (bytes): void => {
      if (isBinary(bytes)) throw new SpirvError("malformed", "not assembly: it is a binary already");
      const { text, isByteString } = sourceText(bytes);
      writeOutput(host, args.value("-o") ?? "out.spv", assemble(text, { ...options, isByteString }));
    });
  },
};
