import { passesOf } from "@spirvana/passes";
import { CHECK_FLAGS, checkingOf } from "../arguments/check-flags.js";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import { OPTIMIZER_FLAGS, optimizeOptionsOf, transforms } from "../arguments/optimizer-flags.js";
import type { Arguments, Option } from "../arguments/parse.js";
import { targetEnvOf } from "../arguments/target-env.js";
import { validateOptionsOf } from "../arguments/verifier-flags.js";
import { announce, runAlone, runBatch } from "../batch/batch.js";
import type { Settings, Source } from "../batch/job.js";
import { findInputs, planJobs } from "../batch/plan.js";
import type { Validating } from "../checking/validation.js";
import { isFolder } from "../files/find.js";
import { STANDARD_STREAM } from "../files/input.js";
import { protectFiles } from "../files/real-paths.js";
import { type Host, temporaryFolderOf } from "../host/host.js";
import { type Status, UsageError } from "../outcome.js";
import type { Command } from "./command.js";

export const command: Command = {
  summary:
    "Optimize SPIR-V binaries or assembly. Passes run in the order given; with none, a module is verified and copied.",
  usage: ["[options] [FILE] -o FILE", "[options] (FILE | FOLDER | PATTERN)... --out-dir FOLDER", "SUBCOMMAND --help"],
  options: [
    { flag: "-o", value: "FILE", description: "Where the module goes" },
    { flag: "--out-dir", value: "FOLDER", description: "Where several modules go; a folder's tree is mirrored" },
    { flag: "--jobs", alias: "-j", value: "N", description: "The most threads to use (default: one for each core)" },
    { flag: "--cache", value: "FOLDER", description: "Keep results there, and reuse them for unchanged inputs" },
    {
      flag: "--keep-unchanged",
      description: "Leave an output alone if its bytes would not change, for Ninja's restat",
    },
    { flag: "--Werror", description: "Fail a module that gets a warning, and do not write it" },
    { flag: "--validate", description: "Validate the input and the output in full, for --target-env" },
    { flag: "--check", description: "Run the module before and after, and write it only if both compute the same" },
    ...CHECK_FLAGS,
    { flag: "--print-all", description: "Print the module at the start and after each pass that changes it" },
    { flag: "--time-report", description: "Print the time of each pass, and the rules that fired" },
    {
      flag: "--report",
      value: "FILE",
      description: "Write sizes, the time of each pass and the rules that fired as JSON",
    },
    { flag: "--explain", description: "Say where each rule fired, and where one was held back and why" },
    { flag: "--quiet", description: "Leave out the summary at the end of a batch" },
    GRAMMAR,
    ...OPTIMIZER_FLAGS,
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const settings = settingsOf(args, host);
    const threads = args.integer("--jobs", 1);
    const output = args.value("-o");
    const folder = args.value("--out-dir");
    if (folder !== undefined) {
      if (output !== undefined) throw new UsageError("-o and --out-dir cannot be used together");
      const inputs = await findInputs(host, args.files);
      await announce(
        host,
        inputs.flatMap(({ modules }): Source[] => modules.map(({ path }): Source => ({ input: path }))),
      );
      return runBatch(host, planJobs(host, inputs, folder), settings, settings.printAll ? 1 : threads);
    }
    if (output === undefined) throw new UsageError("say where the output goes, with -o or --out-dir");
    const [input = STANDARD_STREAM, ...more] = args.files;
    if (more.length > 0 || isFolder(host, input)) throw new UsageError("-o takes one module: use --out-dir for more");
    return runAlone(host, { input, output }, settings);
  },
};

/** The options that another command shares with this one: these, and all that decide what becomes of a module. */
export function optimizingOptions(...flags: readonly string[]): Option[] {
  const isShared = (option: Option): boolean => flags.includes(CHECK_FLAGS.includes(option) ? "--check" : option.flag);
  return [...command.options.filter(isShared), GRAMMAR, ...OPTIMIZER_FLAGS];
}

export function settingsOf(args: Arguments, host: Host): Settings {
  const options = { ...optimizeOptionsOf(args), grammar: grammarOf(args, host), explain: args.has("--explain") };
  // A bad flag is refused once, before any file is touched.
  passesOf(options.flags ?? []);
  const stray = !args.has("--check") && CHECK_FLAGS.find(({ flag }): boolean => args.has(flag));
  if (stray) throw new UsageError(`${stray.flag} needs --check`);
  const printAll = args.has("--print-all");
  const timeReport = args.has("--time-report");
  const reportFile = args.value("--report");
  protectFiles(host, "--report", reportFile, args.settingsFiles);
  const isWatched = printAll || timeReport || options.explain || reportFile !== undefined;
  // There is nothing to watch in a result that was stored.
  // Nor does the cache know what is in files of inputs.
  const cacheFolder = isWatched || args.has("--input") ? undefined : args.value("--cache");
  return {
    target: targetEnvOf(args),
    options,
    printAll,
    timeReport,
    check: args.has("--check") ? checkingOf(args) : undefined,
    validating: validatingOf(args, host),
    quiet: args.has("--quiet"),
    warningsAreErrors: args.has("--Werror"),
    keepUnchanged: args.has("--keep-unchanged"),
    workingFolder: host.workingFolder,
    temporaryFolder: temporaryFolderOf(host),
    reportFile,
    cacheFolder,
  };
}

/** spirv-opt validates its input in full, so a build that calls this by its name keeps that check. */
function validatingOf(args: Arguments, { program }: Host): Validating | undefined {
  const isAsked = args.has("--validate");
  if (!isAsked && (program !== "spirv-opt" || args.has("--skip-validation") || args.has(GRAMMAR.flag)))
    return undefined;
  const options = validateOptionsOf(args);
  const beforeHlslLegalization = options.beforeHlslLegalization || args.has("--legalize-hlsl");
  return {
    input: args.has("--skip-validation") ? undefined : { ...options, beforeHlslLegalization },
    output: isAsked ? options : undefined,
    transforms: transforms(args),
  };
}
