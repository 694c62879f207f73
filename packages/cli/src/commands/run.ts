import { type RunResult, run } from "@spirvana/interp";
import { withGrammar } from "@spirvana/ir";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import type { Arguments } from "../arguments/parse.js";
import { ENTRY, interpreting, jsonText, STEPS } from "../checking/inputs.js";
import { expectedFilesOf, type RunRequest, runRequestOf } from "../checking/run-request.js";
import { moduleToRun } from "../checking/subject.js";
import { counted } from "../display/figures.js";
import { readInput, STANDARD_STREAM } from "../files/input.js";
import { isStandardOutput, writeOutput } from "../files/output.js";
import { protectFiles } from "../files/real-paths.js";
import { type Host, say } from "../host/host.js";
import { failure, message, printable, Refusal, report, Status } from "../outcome.js";
import { type Command, onlyInput } from "./command.js";

/** More events than this are only counted, unless they are asked for. */
const FEW_EVENTS: number = 64;

const HAZARDS: Readonly<Record<NonNullable<RunResult["hazards"]>[number]["kind"], string>> = {
  race: "data race",
  "out-of-range": "access out of range",
  uninitialized: "uninitialized read",
  "divided-quad": "divided quad",
};

export const command: Command = {
  summary: "Run an entry point on the CPU, and print its outputs as JSON",
  usage: ["run [options] [FILE]"],
  options: [
    ENTRY,
    { flag: "--input", value: "FILE", description: "Inputs as JSON; what they leave out is made from the seed" },
    {
      flag: "--bind",
      value: "NAME=FILE",
      description: "Fill a buffer from a .npy or binary file, or an image from a PNG",
    },
    { flag: "--sampler", value: "NAME=HOW", description: "How an image or sampler reads, such as nearest,clamp" },
    { flag: "--workgroups", value: "X[,Y[,Z]]", description: "How many workgroups to run (default: 1)" },
    { flag: "--draw", value: "WIDTHxHEIGHT", description: "Draw a fragment shader over a rectangle" },
    { flag: "-o", value: "FILE", description: "Where the picture of --draw goes, as PNG or .npy" },
    { flag: "--save", value: "NAME=FILE", description: "Write a buffer, image or drawn output as .npy, PNG or binary" },
    {
      flag: "--expect",
      value: "[NAME=]FILE",
      description: "Fail unless the results are those of a JSON, .npy, PNG or binary file",
    },
    {
      flag: "--tolerance",
      value: "X",
      description: "How far a float may lie from the one expected; relative beyond 1 (default: 0)",
    },
    { flag: "--strict", description: "Fail on a race, an access out of range or a read of uninitialized memory" },
    {
      flag: "--trace",
      value: "N|X,Y[,Z]",
      description: "Print the values of one invocation, given by number or global id",
    },
    { flag: "--events", description: `List all events, where more than ${FEW_EVENTS} are otherwise only counted` },
    { flag: "--seed", value: "N", description: "Decides the inputs that are not given (default: 0)" },
    STEPS,
    GRAMMAR,
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const [path, grammar] = [onlyInput(args), grammarOf(args, host)];
    const { options, saves } = await runRequestOf(args, host);
    // A buffer may be saved over the file that filled it, as a kernel changes it in place.
    const kept = [path, ...args.settingsFiles, ...expectedFilesOf(args)];
    for (const [, file] of saves) {
      protectFiles(host, "--save", file, kept);
      kept.push(file);
    }
    const inputsPath = args.value("--input");
    const onWarning = (warning: string): void => say(host, message(inputsPath, `warning: ${warning}`));
    const mostEvents = args.has("--events") ? undefined : FEW_EVENTS + 1;
    try {
      const bytes = await readInput(host, path);
      const result = withGrammar(grammar, (): RunResult => {
        const module = moduleToRun(bytes);
        return interpreting(() => run(module, { ...options, mostEvents, onWarning }), args.all("--input").slice(-1));
      });
      const { trace = [], buffers: _, pictures: __, ...shown } = result;
      const lines = [
        ...trace.map(({ at, name, value }): string =>
          printable(`${at}: ${name} = ${jsonText(value).replace(/\s+/g, " ")}`),
        ),
        ...warningsOf(result).map((warning: string): string => message(path, `warning: ${warning}`)),
      ];
      if (lines.length !== 0) say(host, lines.join("\n"));
      if (result.status === "finished") await save(host, result, saves);
      const events = result.events.length === mostEvents ? undefined : result.events;
      if (!saves.some(([, file]): boolean => isStandardOutput(file))) {
        writeOutput(host, STANDARD_STREAM, `${jsonText({ ...shown, events })}\n`);
      }
      judge(result, args.has("--strict"));
      return Status.Success;
    } catch (error) {
      return report(host, failure(error, path));
    }
  },
};

function warningsOf({ hazards = [], poison = [] }: RunResult): string[] {
  return [
    ...hazards.map(({ kind, message, count }) => `${HAZARDS[kind]}: ${message}${count > 1 ? ` (${count} times)` : ""}`),
    ...poison.map(
      ({ what, cause, count }) => `${what}${count > 1 ? ` and ${count - 1} more are` : " is"} poison: ${cause}`,
    ),
  ];
}

async function save(host: Host, { buffers = {}, pictures = {} }: RunResult, saves: RunRequest["saves"]): Promise<void> {
  if (saves.length === 0) return;
  const { encodeBuffer, encodePicture } = await import("../files/data-formats.js");
  for (const [name, path] of saves) {
    const [buffer, picture] = [buffers[name], pictures[name]];
    if (buffer) writeOutput(host, path, encodeBuffer(path, buffer));
    else if (picture) writeOutput(host, path, encodePicture(path, picture));
  }
}

/** Throws a `Refusal` if the run has failed. */
function judge({ status, message, comparison, hazards = [] }: RunResult, isStrict: boolean): void {
  if (status === "undefined-behavior") throw new Refusal(Status.BadInput, `undefined behaviour: ${message}`);
  if (status !== "finished") throw new Refusal(Status.CannotRun, `cannot run it to its end: ${message}`);
  if (comparison && comparison.different !== 0) {
    throw new Refusal(
      Status.BadInput,
      `not as expected in ${comparison.different} of ${counted(comparison.compared, "value")}:`,
      comparison.first.map(({ what, expected, found }): string => `  ${what}: expected ${expected}, found ${found}`),
    );
  }
  if (isStrict && hazards.length !== 0)
    throw new Refusal(Status.BadInput, `--strict fails it for ${counted(hazards.length, "hazard")}`);
}
