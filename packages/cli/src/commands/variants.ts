import { createHash } from "node:crypto";
import type { Arguments } from "../arguments/parse.js";
import { announce, runBatch } from "../batch/batch.js";
import type { Job, Settings } from "../batch/job.js";
import { preparedFor } from "../batch/prepared.js";
import { under } from "../files/find.js";
import { STANDARD_STREAM } from "../files/input.js";
import { writeOutput } from "../files/output.js";
import { parseVariantTable } from "../files/variant-table.js";
import type { Host } from "../host/host.js";
import { type Status, UsageError } from "../outcome.js";
import { type Command, onlyInput } from "./command.js";
import { optimizingOptions, settingsOf } from "./optimize.js";
import { about, readNamed, readWith, requireApart, warn } from "./program.js";

export const command: Command = {
  summary: "Optimize a module once, and write a variant of it for each set of specialization values",
  usage: ["variants [options] FILE --table FILE --out-dir FOLDER"],
  options: [
    { flag: "--table", value: "FILE", description: 'JSON such as { "fog": { "FOG": true, "5": 3 }, ... }' },
    { flag: "--out-dir", value: "FOLDER", description: "Where the variants go: fog.spv and so on" },
    ...optimizingOptions("--jobs", "--cache", "--keep-unchanged", "--Werror", "--validate", "--check", "--quiet"),
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const given = settingsOf(args, host);
    const [path, tablePath, folder] = [onlyInput(args), args.value("--table"), args.value("--out-dir")];
    if (tablePath === undefined || folder === undefined) throw new UsageError("variants needs --table and --out-dir");
    if (path === STANDARD_STREAM && tablePath === path) throw new UsageError("only one file can be standard input");
    const table = await readWith(host, tablePath, parseVariantTable);
    const { name: file, binary } = await readNamed(host, path, given);
    const jobs = table.map(
      ([name, values]): Job => ({
        input: `${file} (${name})`,
        output: under(folder, `${name}.spv`),
        bytes: binary,
        variant: { ...given.options.specialize, ...values },
      }),
    );
    requireApart(
      host,
      [path, tablePath],
      jobs.map(({ output }): string => output),
    );
    await announce(host, jobs);
    const settings = forEachVariant(given);
    warn(host, path, about(path, () => preparedFor(binary, settings.options)).warnings, settings);

    const digests = new Map<Job, string>();
    const status = await runBatch(host, jobs, settings, args.integer("--jobs", 1), (job, variant): void => {
      digests.set(job, createHash("sha256").update(variant).digest("base64"));
    });
    const alike = new Map<string | undefined, string[]>();
    for (const [index, [name]] of table.entries()) {
      const digest = digests.get(jobs[index] as Job);
      if (digest !== undefined) alike.get(digest)?.push(name) ?? alike.set(digest, [name]);
    }
    const groups = [...alike.values()].filter(({ length }): boolean => length > 1);
    if (groups.length !== 0)
      writeOutput(host, STANDARD_STREAM, groups.map((names) => `identical: ${names.join(", ")}\n`).join(""));
    return status;
  },
};

/** The input is validated once, and `--specialize` has become a part of each variant. */
function forEachVariant(settings: Settings): Settings {
  const { options, validating } = settings;
  return {
    ...settings,
    options: { ...options, specialize: undefined },
    validating: validating && { ...validating, input: undefined },
  };
}
