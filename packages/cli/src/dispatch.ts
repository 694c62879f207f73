import { existsSync } from "node:fs";
import manifest from "../package.json" with { type: "json" };
import { expandArgumentFiles } from "./arguments/argument-files.js";
import { parseArguments } from "./arguments/parse.js";
import type { CommandLoader } from "./commands/command.js";
import { helpText } from "./commands/help.js";
import { SUBCOMMANDS } from "./commands/index.js";
import { PROGRAMS } from "./commands/programs.js";
import { STANDARD_STREAM } from "./files/input.js";
import { writeOutput } from "./files/output.js";
import { type Host, locate } from "./host/host.js";
import { failure, report, Status, UsageError } from "./outcome.js";

/** Runs one command line, and gives its exit status. It never throws. */
export async function dispatch(host: Host, argv: readonly string[]): Promise<Status> {
  try {
    const argumentFiles: string[] = [];
    const words = expandArgumentFiles(host, argv, (path): void => void argumentFiles.push(path));
    return await run(host, words, argumentFiles);
  } catch (error) {
    return report(host, failure(error));
  }
}

async function run(host: Host, argv: readonly string[], argumentFiles: readonly string[]): Promise<Status> {
  if (argv.length === 1 && argv[0] === "--persistent_worker")
    return (await import("./resident/bazel-worker.js")).serveBazel(host);
  // Under the name of another program, `dis` is a file, as it is to that program.
  const subcommands = host.program === "spirvana" ? SUBCOMMANDS : {};
  const [first = ""] = argv;
  const subcommand = Object.hasOwn(subcommands, first) ? subcommands[first] : undefined;
  if (!subcommand) await refuseMisspelling(host, first, Object.keys(subcommands));
  const { command } = await (subcommand ?? (PROGRAMS[host.program] as CommandLoader))();
  const args = await parseArguments(argv.slice(subcommand ? 1 : 0), command.options);
  args.argumentFiles = argumentFiles;
  if (args.has("--help")) writeOutput(host, STANDARD_STREAM, await helpText(command, subcommand ? {} : subcommands));
  else if (args.has("--version")) writeOutput(host, STANDARD_STREAM, `spirvana ${manifest.version}\n`);
  else return command.run(args, host);
  return Status.Success;
}

/** A first word that names no file and is nearly a subcommand was meant as that. */
async function refuseMisspelling(host: Host, word: string, names: readonly string[]): Promise<void> {
  if (!/^\w[\w-]+$/.test(word) || existsSync(locate(host, word))) return;
  const { closestMatch } = await import("leven");
  const nearest = closestMatch(word, names, { maxDistance: word.length > 3 ? 2 : 1 });
  if (nearest) throw new UsageError(`${word} is neither a file nor a subcommand; did you mean ${nearest}?`);
}
