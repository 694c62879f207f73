import manifest from "../package.json" with { type: "json" };
import { expandArgumentFiles } from "./arguments/argument-files.js";
import { helpText } from "./arguments/help.js";
import { parseArguments } from "./arguments/parse.js";
import { SUBCOMMANDS } from "./commands/index.js";
import { command as optimizer } from "./commands/optimize.js";
import { STANDARD_STREAM } from "./files/input.js";
import { writeOutput } from "./files/output.js";
import { failure, report, Status } from "./outcome.js";

export { produceAll } from "./batch/job.js";

/** Runs one command line and sets the exit status. It never throws. */
export async function main(argv: readonly string[]): Promise<void> {
  // Should the work never settle, Node ends quietly, which must not pass for success.
  process.exitCode = Status.InternalError;
  try {
    process.exitCode = await run(expandArgumentFiles(argv));
  } catch (error) {
    process.exitCode = report(failure(error));
  }
}

async function run(argv: readonly string[]): Promise<Status> {
  const [first = ""] = argv;
  const load = Object.hasOwn(SUBCOMMANDS, first) ? SUBCOMMANDS[first] : undefined;
  const command = load ? (await load()).command : optimizer;
  const args = await parseArguments(argv.slice(load ? 1 : 0), command.options);
  if (args.has("--help")) writeOutput(STANDARD_STREAM, await helpText(command, load ? {} : SUBCOMMANDS));
  else if (args.has("--version")) writeOutput(STANDARD_STREAM, `spirvana ${manifest.version}\n`);
  else return command.run(args);
  return Status.Success;
}
