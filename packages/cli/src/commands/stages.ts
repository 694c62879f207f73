import { type NamedBinary, optimizeStages } from "@spirvana/program";
import type { Arguments } from "../arguments/parse.js";
import { deliver, type Job } from "../batch/job.js";
import { findInputs, makeFolders, planJobs } from "../batch/plan.js";
import { checkOutput } from "../checking/validation.js";
import { requireReplaceable } from "../files/output.js";
import type { Host } from "../host/host.js";
import { report, Status, UsageError } from "../outcome.js";
import type { Command } from "./command.js";
import { optimizingOptions, settingsOf } from "./optimize.js";
import { about, readNamed, requireApart, warn } from "./program.js";

export const command: Command = {
  summary: "Optimize the stages of one pipeline together, without the outputs that the next does not need",
  usage: ["stages [options] VERT ... FRAG --out-dir FOLDER"],
  options: [
    { flag: "--out-dir", value: "FOLDER", description: "Where the stages go, each under its own name" },
    ...optimizingOptions("--Werror", "--validate", "--keep-unchanged"),
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const settings = settingsOf(args, host);
    const folder = args.value("--out-dir");
    if (folder === undefined) throw new UsageError("say where the stages go, with --out-dir");
    const jobs = planJobs(host, await findInputs(host, args.files), folder);
    if (jobs.length < 2) throw new UsageError("stages needs at least two modules");
    requireApart(
      host,
      jobs.map(({ input }): string => input),
      jobs.map(({ output }): string => output),
    );
    const inputs: NamedBinary[] = [];
    for (const { input } of jobs) inputs.push(await readNamed(host, input, settings));
    const stages = about(undefined, () => optimizeStages(inputs, settings.options));
    // The stages fit only each other, so none is written until all are good.
    for (const { name, binary, warnings } of stages) {
      warn(host, name, warnings, settings);
      if (settings.validating) checkOutput(binary, name, settings.validating);
    }
    for (const { output } of jobs) requireReplaceable(host, output);
    makeFolders(host, jobs);
    const statuses = stages.map(({ binary }, index): Status => {
      const product = { status: Status.Success, messages: [], binary };
      return report(host, deliver(host, product, (jobs[index] as Job).output, settings));
    });
    return Math.max(...statuses);
  },
};
