import { formatLog, reduce, reduceSteps, replay, type Step, type Variant } from "@spirvana/fuzz";
import { decode, verify, withGrammar } from "@spirvana/ir";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import type { Arguments } from "../arguments/parse.js";
import { readInput, STANDARD_STREAM } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { writeOutput } from "../files/output.js";
import { protectFiles } from "../files/real-paths.js";
import { withSteps } from "../files/step-log.js";
import type { Host } from "../host/host.js";
import { failure, message, report, Status, UsageError } from "../outcome.js";
import { Session } from "../reducing/session.js";
import type { Command } from "./command.js";

export const command: Command = {
  summary: "Shrink a module while a command, given its path, exits 0",
  usage: ["reduce FILE -o OUT [options] -- COMMAND..."],
  options: [
    { flag: "-o", value: "FILE", description: "Where the smallest module so far is kept" },
    { flag: "--log", value: "FILE", description: "Transformations that fuzz made of FILE; their list is shrunk first" },
    { flag: "--out-log", value: "FILE", description: "Where the shrunken list is kept" },
    { flag: "--steps-only", description: "Shrink only the list, so that OUT still means the same as FILE" },
    {
      flag: "--timeout",
      value: "SECONDS",
      description: "Count a run of COMMAND as failed after this long (default: 60)",
    },
    GRAMMAR,
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const [path, program, ...programArgs] = args.files;
    const [output, log, outLog] = ["-o", "--log", "--out-log"].map((flag): string | undefined => args.value(flag));
    const timeout = Math.min(1000 * (args.integer("--timeout", 1) ?? 60), 2 ** 31 - 1);
    if (path === undefined || program === undefined) throw new UsageError("reduce needs a FILE, then -- and a command");
    if (output === undefined || output === STANDARD_STREAM) throw new UsageError("reduce needs -o and a file");
    if (!log && (outLog || args.has("--steps-only"))) throw new UsageError("--out-log and --steps-only need --log");
    protectFiles(host, "--out-log", outLog, [path, ...args.settingsFiles, output]);
    const grammar = grammarOf(args, host);

    const session = new Session(host, program, programArgs, timeout);
    const keep = (binary: Uint8Array, steps?: readonly Step[]): void => {
      writeOutput(host, output, binary);
      if (steps && outLog) writeOutput(host, outLog, formatLog(steps));
      session.show(`${steps ? `${steps.length} transformations, ` : ""}${binary.length} bytes`);
    };
    try {
      const bytes = await readInput(host, path);
      const original = withGrammar(grammar, (): Uint8Array => withBinary(bytes, undefined, verified));
      const replayed = (steps: readonly Step[]): Uint8Array => withGrammar(grammar, () => replay(original, steps));
      const logged = log && withSteps(host, log, (steps): Variant => ({ binary: replayed(steps), steps }));
      const { test, signal } = session;
      let best = logged ? logged.binary : original;
      if (!(await test(best))) {
        const reason = `${program} does not exit 0 on the module as it is, so there is nothing to keep`;
        return session.interruption ?? report(host, { status: Status.BadInput, messages: [message(path, reason)] });
      }
      keep(best, logged ? logged.steps : undefined);
      if (logged) {
        const onProgress = ({ binary, steps }: Variant): void => keep(binary, steps);
        best = (await reduceSteps(original, logged.steps, test, { signal, onProgress, grammar })).binary;
      }
      if (!args.has("--steps-only")) best = await reduce(best, test, { signal, onProgress: keep, grammar });
      session.say(
        message(
          output,
          `${signal.aborted ? "interrupted; kept" : "reduced to"} ${best.length} bytes after ${session.runs} runs`,
        ),
      );
      return session.interruption ?? Status.Success;
    } catch (error) {
      return report(host, failure(error, path));
    } finally {
      session.close();
    }
  },
};

function verified(binary: Uint8Array): Uint8Array {
  verify(decode(binary));
  return binary;
}
