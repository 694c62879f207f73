import { statistics } from "@spirvana/ir";
import { GRAMMAR } from "../arguments/grammar.js";
import type { Arguments } from "../arguments/parse.js";
import { type Measured, statisticsTable } from "../display/statistics.js";
import { STANDARD_STREAM } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { writeOutput } from "../files/output.js";
import type { Host } from "../host/host.js";
import type { Status } from "../outcome.js";
import { type Command, withEachInput } from "./command.js";

/** Of the `--json` format. */
const VERSION: number = 1;

export const command: Command = {
  summary: "Count bytes, instructions, loops, live values, local memory and bindings; two modules go side by side",
  usage: ["stats [options] [FILE | FOLDER | PATTERN]..."],
  options: [
    { flag: "--json", description: "Write JSON, with each module's entry points, bindings and layouts" },
    GRAMMAR,
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const modules: Measured[] = [];
    const status = await withEachInput(host, args, (bytes, file): void => {
      modules.push({ file, ...withBinary(bytes, undefined, statistics) });
    });
    if (args.has("--json"))
      writeOutput(host, STANDARD_STREAM, `${JSON.stringify({ version: VERSION, modules }, null, 2)}\n`);
    else if (modules.length > 0) writeOutput(host, STANDARD_STREAM, statisticsTable(modules));
    return status;
  },
};
