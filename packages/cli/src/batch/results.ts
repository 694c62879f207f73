import manifest from "../../package.json" with { type: "json" };
import { counted, percentChange } from "../display/figures.js";
import { writeOutput } from "../files/output.js";
import { protectFiles } from "../files/real-paths.js";
import type { Host } from "../host/host.js";
import { message, type Outcome, Status } from "../outcome.js";
import type { Job, Product, Settings } from "./job.js";

/** Of the `--report` format. */
const VERSION: number = 1;

/** What became of the jobs of one command line, for its summary and its report. */
export class Results {
  /** In the order of the jobs, whichever finishes first. */
  private readonly entries: Map<Job, object>;
  private failures: number = 0;
  private copies: number = 0;
  private bytesBefore: number = 0;
  private bytesAfter: number = 0;

  constructor(
    private readonly host: Host,
    jobs: readonly Job[],
    private readonly settings: Settings,
  ) {
    const modules = jobs.flatMap(({ input, output }): string[] => [input, output]);
    protectFiles(host, "--report", settings.reportFile, modules);
    this.entries = new Map(jobs.map((job): [Job, object] => [job, job]));
  }

  /** `outcome` is how writing the product went. */
  add(job: Job, { binary, bytesBefore = 0, copied, report }: Product, outcome: Outcome): void {
    if (binary && outcome.status === Status.Success) {
      if (copied) this.copies++;
      else {
        this.bytesBefore += bytesBefore;
        this.bytesAfter += binary.length;
      }
      if (report) this.entries.set(job, { ...job, ...report });
    } else {
      this.failures++;
      this.entries.set(job, { ...job, error: outcome.messages.join("\n") });
    }
  }

  summary(): string {
    const { bytesBefore, bytesAfter, failures, copies } = this;
    const change = percentChange(bytesBefore, bytesAfter);
    const parts = [
      `${counted(this.entries.size - failures - copies, "module")} written`,
      `${bytesBefore} to ${bytesAfter} bytes${change && ` (${change})`}`,
      `${((performance.now() - this.host.startedAt) / 1000).toFixed(2)} s`,
    ];
    const copied = copies > 0 ? `; ${copies} copied unchanged` : "";
    return message(undefined, `${parts.join(", ")}${copied}${failures > 0 ? `; ${failures} failed` : ""}`);
  }

  /** Writes the file that `--report` names, if any. */
  writeReport(): void {
    const { reportFile, options } = this.settings;
    if (reportFile === undefined) return;
    const { flags, float } = options;
    const report = { version: VERSION, spirvana: manifest.version, flags, float, modules: [...this.entries.values()] };
    writeOutput(this.host, reportFile, `${JSON.stringify(report, null, 2)}\n`);
  }
}
