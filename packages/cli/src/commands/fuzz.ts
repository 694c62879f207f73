import { DIALECTS, FAMILIES, formatLog, fuzz, generate, KINDS, type Kind, replay, type Variant } from "@spirvana/fuzz";
import { withGrammar } from "@spirvana/ir";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import type { Arguments } from "../arguments/parse.js";
import { readInput } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { writeOutput } from "../files/output.js";
import { protectFiles } from "../files/real-paths.js";
import { withSteps } from "../files/step-log.js";
import { type Host, say } from "../host/host.js";
import { failure, message, report, Status, UsageError } from "../outcome.js";
import { type Command, onlyInput } from "./command.js";

/** Each step takes time in proportion to the module. */
const MOST_STEPS: number = 10_000;

export const command: Command = {
  summary: "Rewrite a module without changing its meaning, or make up a random shader",
  usage: ["fuzz [FILE] --seed N -o OUT [options]", "fuzz FILE --replay LOG -o OUT"],
  options: [
    { flag: "-o", value: "FILE", description: "Where the binary goes" },
    { flag: "--seed", value: "N", description: "The same seed gives the same bytes" },
    {
      flag: "--count",
      value: "K",
      description: `Apply K transformations, up to ${MOST_STEPS} (default: 40, or 0 with no FILE)`,
    },
    { flag: "--kinds", value: "A,B", description: "Apply only these kinds of transformation" },
    { flag: "--log", value: "FILE", description: "Save the transformations as JSON" },
    {
      flag: "--replay",
      value: "FILE",
      description: "Apply saved transformations; with no FILE, to the shader that --seed makes",
    },
    {
      flag: "--dialect",
      value: "NAME",
      description: `What a random shader may count on: ${DIALECTS.join(", ")} (default: portable)`,
    },
    {
      flag: "--family",
      value: "NAME",
      description: `What a random shader is made of: ${FAMILIES.join(", ")} (default: basic)`,
    },
    GRAMMAR,
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const path = args.files.length === 0 ? undefined : onlyInput(args);
    const [output, log, saved] = ["-o", "--log", "--replay"].map((flag): string | undefined => args.value(flag));
    const seed = args.integer("--seed", 0);
    const count = args.integer("--count", 0) ?? (path === undefined ? 0 : 40);
    const kinds = args.value("--kinds")?.split(",").map(kindNamed);
    const dialect = args.choice("--dialect", DIALECTS);
    const family = args.choice("--family", FAMILIES);
    if (output === undefined) throw new UsageError("fuzz needs -o");
    if (count > MOST_STEPS) throw new UsageError(`--count takes at most ${MOST_STEPS}`);
    if ((dialect || family) && path !== undefined)
      throw new UsageError(`${dialect ? "--dialect" : "--family"} is for a random shader, so it takes no FILE`);
    if (saved && (args.has("--count") || kinds)) throw new UsageError("--replay takes neither --count nor --kinds");
    if (seed === undefined && !(saved && path !== undefined)) throw new UsageError("fuzz needs --seed");
    protectFiles(host, "--log", log, [...args.files, ...args.settingsFiles, output]);
    const grammar = grammarOf(args, host);

    const transform = (binary: Uint8Array): Variant => {
      if (saved) return withSteps(host, saved, (steps): Variant => ({ binary: replay(binary, steps), steps }));
      const variant = fuzz(binary, { seed: seed as number, count, kinds });
      const done = variant.steps.length;
      if (done < count) say(host, message(path, `warning: only ${done} of ${count} transformations could be applied`));
      return variant;
    };
    try {
      const input = path === undefined ? generate(seed as number, { dialect, family }) : await readInput(host, path);
      const { binary, steps } = withGrammar(grammar, (): Variant => withBinary(input, undefined, transform));
      if (log) writeOutput(host, log, formatLog(steps));
      writeOutput(host, output, binary);
      return Status.Success;
    } catch (error) {
      return report(host, failure(error, path));
    }
  },
};

function kindNamed(name: string): Kind {
  if (KINDS.includes(name as Kind)) return name as Kind;
  throw new UsageError(`--kinds cannot hold '${name}': it takes ${KINDS.join(", ")}`);
}
