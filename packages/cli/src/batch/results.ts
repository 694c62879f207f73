import manifest from "../../package.json" with { type: "json" };
import { counted, percentChange } from "../display/figures.js";
import { writeOutput } from "../files/output.js";
import { message, type Outcome, Status, UsageError } from "../outcome.js";
import type { Job, Product, Settings } from "./job.js";
import { identity } from "./plan.js";

/** Of the `--report` format. */
const VERSION: number = 1;

/** What became of the jobs of one command line, for its summary and its report. */
export class Results {
  /** In the order of the jobs, whichever finishes first. */
  private readonly entries: Map<Job, object>;
  private failures: number = 0;
  private bytesBefore: number = 0;
  private bytesAfter: number = 0;

  constructor(
    jobs: readonly Job[],
    private readonly settings: Settings,
  ) {
    const target = settings.reportFile && identity(settings.reportFile);
    if (
      target &&
      jobs.some(({ input, output }): boolean => identity(input) === target || identity(output) === target)
    ) {
      throw new UsageError(`--report would be written over the module ${settings.reportFile}`);
    }
    this.entries = new Map(jobs.map((job): [Job, object] => [job, job]));
  }

  /** `outcome` is how writing the product went. */
  add(job: Job, { binary, bytesBefore = 0, report }: Product, outcome: Outcome): void {
    if (binary && outcome.status === Status.Success) {
      this.bytesBefore += bytesBefore;
      this.bytesAfter += binary.length;
      if (report) this.entries.set(job, { ...job, ...report });
    } else {
      this.failures++;
      this.entries.set(job, { ...job, error: outcome.messages.join("\n") });
    }
  }

  summary(): string {
    const { bytesBefore, bytesAfter, failures } = this;
    const change = percentChange(bytesBefore, bytesAfter);
    const parts = [
      `${counted(this.entries.size - failures, "module")} written`,
      `${bytesBefore} to ${bytesAfter} bytes${change && ` (${change})`}`,
      `${process.uptime().toFixed(2)} s`,
    ];
    return message(undefined, `${parts.join(", ")}${failures > 0 ? `; ${failures} failed` : ""}`);
  }

  /** Writes the file that `--report` names, if any. */
  writeReport(): void {
    const { reportFile, options } = this.settings;
    if (reportFile === undefined) return;
    const { flags, float } = options;
    const report = { version: VERSION, spirvana: manifest.version, flags, float, modules: [...this.entries.values()] };
    writeOutput(reportFile, `${JSON.stringify(report, null, 2)}\n`);
  }
}
