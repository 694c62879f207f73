import { flowGraphs, toGraphviz } from "@spirvana/ir";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import type { Arguments } from "../arguments/parse.js";
import { STANDARD_STREAM } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { writeOutput } from "../files/output.js";
import type { Host } from "../host/host.js";
import { type Status, UsageError } from "../outcome.js";
import { type Command, onlyInput, withInput } from "./command.js";

export const command: Command = {
  summary: "Write the control-flow graph for Graphviz, with constructs as nested clusters",
  usage: ["cfg [options] [FILE]"],
  options: [
    { flag: "-o", value: "FILE", description: "Where the graph goes (default: standard output)" },
    { flag: "--function", value: "NAME", description: "Draw only the functions whose names begin with NAME" },
    GRAMMAR,
  ],
  run(args: Arguments, host: Host): Promise<Status> {
    const wanted = args.value("--function");
    return withInput(host, onlyInput(args), grammarOf(args, host), (bytes): void => {
      const graphs = withBinary(bytes, undefined, flowGraphs).filter(({ name }): boolean =>
        name.startsWith(wanted ?? ""),
      );
      if (wanted && graphs.length === 0) throw new UsageError(`no function's name begins with '${wanted}'`);
      writeOutput(host, args.value("-o") ?? STANDARD_STREAM, toGraphviz(graphs));
    });
  },
};
