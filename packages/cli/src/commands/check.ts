import type { Inputs } from "@spirvana/interp";
import { CHECK_FLAGS, checkingOf } from "../arguments/check-flags.js";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import { FLOAT, floatModeOf } from "../arguments/optimizer-flags.js";
import type { Arguments } from "../arguments/parse.js";
import { compareFolders } from "../batch/folders.js";
import { type Compared, type Comparing, compare, type Pair, type Side } from "../checking/comparison.js";
import { ENTRY, jsonText, STEPS, saveTemporarily } from "../checking/inputs.js";
import { ADVICE, differenceLines, type SaveInputs } from "../checking/verdict.js";
import { counted } from "../display/figures.js";
import { isFolder } from "../files/find.js";
import { readInput, STANDARD_STREAM } from "../files/input.js";
import { writeOutput } from "../files/output.js";
import { protectFiles } from "../files/real-paths.js";
import { type Host, say, temporaryFolderOf } from "../host/host.js";
import { message, printable, report, Status, UsageError } from "../outcome.js";
import type { Command } from "./command.js";

/** Of the `--json` format. */
const VERSION: number = 1;

export const command: Command = {
  summary: "Run two modules on the same inputs, and say whether AFTER gives only what BEFORE could",
  usage: ["check [options] BEFORE AFTER", "check [options] BEFORE_FOLDER AFTER_FOLDER"],
  options: [
    FLOAT,
    { ...ENTRY, value: "NAME[@STAGE][:NEW]", description: "Check only this entry point, which AFTER may call NEW" },
    { flag: "--seed", value: "N", description: "Decides the inputs (default: 0)" },
    {
      flag: "--runs",
      value: "N",
      description: "Runs to compare for each entry point (default: up to 1024, by their cost)",
    },
    STEPS,
    ...CHECK_FLAGS,
    {
      flag: "--save-input",
      value: "FILE",
      description: "Where the inputs of a difference go (default: a temporary file)",
    },
    { flag: "--json", description: "Print every pair's verdict and coverage as JSON" },
    {
      flag: "--jobs",
      alias: "-j",
      value: "N",
      description: "The most threads to use on folders (default: one for each core)",
    },
    GRAMMAR,
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const comparing = comparingOf(args, host);
    const [before, after, ...more] = args.files;
    if (before === undefined || after === undefined || more.length !== 0)
      throw new UsageError("check needs two modules, BEFORE and AFTER");
    if (before === STANDARD_STREAM && after === STANDARD_STREAM)
      throw new UsageError("only one module can be standard input");
    const areFolders = isFolder(host, before);
    if (areFolders !== isFolder(host, after))
      throw new UsageError("BEFORE and AFTER must be two modules or two folders");
    const teller = new Teller(host, saverOf(args, host, areFolders), args.has("--json"), areFolders);
    if (areFolders) {
      const tell = (pair: Pair, result: Compared, erase: () => void): void => {
        if (result.verdict !== "same") erase();
        teller.tell(pair, result);
      };
      return teller.conclude(await compareFolders(host, [before, after], comparing, args.integer("--jobs", 1), tell));
    }
    const sideOf = async (path: string): Promise<Side> => ({ path, bytes: await readInput(host, path) });
    const pair = { before: await sideOf(before), after: await sideOf(after) };
    const result = await compare(pair, comparing);
    teller.tell(pair, result);
    return teller.conclude(new Map([[pair, result]]));
  },
};

function comparingOf(args: Arguments, host: Host): Comparing {
  const { inputFiles, ...shared } = checkingOf(args);
  const options = {
    ...shared,
    float: floatModeOf(args),
    entry: args.value(ENTRY.flag),
    seed: args.integer("--seed", 0),
    runs: args.integer("--runs", 1),
    steps: args.integer(STEPS.flag, 1),
  };
  return { options, inputFiles, grammar: grammarOf(args, host), workingFolder: host.workingFolder };
}

function saverOf(args: Arguments, host: Host, areFolders: boolean): SaveInputs {
  const path = args.value("--save-input");
  if (path === undefined) return (inputs: Inputs): string => saveTemporarily(temporaryFolderOf(host), inputs);
  if (areFolders)
    throw new UsageError("--save-input takes the inputs of one pair of modules; --json has those of each");
  protectFiles(host, "--save-input", path, [...args.files, ...args.settingsFiles]);
  return (inputs: Inputs): string => {
    writeOutput(host, path, `${jsonText(inputs)}\n`);
    return path;
  };
}

function statusOf(result: Compared): Status {
  if (result.verdict === "failed") return result.status;
  return { same: Status.Success, different: Status.BadInput, inconclusive: Status.CannotRun }[result.verdict];
}

/** The gravest first: a difference must not hide behind a pair that has no verdict. */
const GRAVITY: readonly Status[] = [Status.InternalError, Status.BadUsage, Status.BadInput, Status.CannotRun];

/** Words the results. */
class Teller {
  constructor(
    private readonly host: Host,
    private readonly save: SaveInputs,
    private readonly asJson: boolean,
    private readonly areMany: boolean,
  ) {}

  tell({ before: { path } }: Pair, result: Compared): void {
    const { host, areMany } = this;
    if (result.verdict === "failed") report(host, result);
    else if (result.verdict === "inconclusive") {
      const [reason, ...details] = result.message.split("\n");
      const advice = result.lacksOnlyCoverage && !areMany ? [`  ${ADVICE}`] : [];
      say(host, [message(path, `no verdict: ${reason}`), ...details.map(printable), ...advice].join("\n"));
    } else if (result.verdict === "different") {
      if (this.asJson && areMany) return;
      const [first, ...rest] = differenceLines(result, this.save);
      if (!this.asJson) this.print([areMany ? `${path}: ${first}` : `${first}`, ...rest]);
    } else if (!this.asJson && !areMany) this.print([result.message]);
  }

  conclude(results: ReadonlyMap<Pair, Compared>): Status {
    const summary = { same: 0, different: 0, inconclusive: 0, failed: 0 };
    for (const { verdict } of results.values()) summary[verdict]++;
    if (this.asJson) {
      const modules = [...results].map(([{ before, after }, result]) => ({
        before: before.path,
        after: after.path,
        ...(result.verdict === "failed" ? { verdict: result.verdict, message: result.messages.join("\n") } : result),
      }));
      writeOutput(this.host, STANDARD_STREAM, `${jsonText({ version: VERSION, summary, modules })}\n`);
    } else if (this.areMany) {
      const { same, different, inconclusive, failed } = summary;
      this.print([
        `${counted(results.size, "module")}: ${same} same, ${different} different, ${inconclusive} with no verdict, ${failed} failed`,
      ]);
    }
    const statuses = new Set([...results.values()].map(statusOf));
    return GRAVITY.find((status: Status): boolean => statuses.has(status)) ?? Status.Success;
  }

  private print(lines: readonly string[]): void {
    writeOutput(this.host, STANDARD_STREAM, `${lines.map(printable).join("\n")}\n`);
  }
}
