import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./scratch.js";

/** The validator could not do its work, so the campaign cannot go on. */
export class ValidatorError extends Error {}

/** A module, and spirv-val's name for the rules that it must keep. */
export interface Submission {
  readonly binary: Uint8Array;
  readonly environment: string;
}

/** A program with spirv-val's command line. Starting it costs more than a trial, so it gets many modules at once. */
export class Validator {
  private readonly program: string;
  private readonly folder: string = join(scratchFolder(), "batch");

  constructor(program: string) {
    this.program = program;
    const { error, status } = spawnSync(program, ["--version"]);
    if (status === 0) return;
    throw new ValidatorError(
      `cannot run ${program} (${error?.message ?? `exit status ${status}`}): install SPIRV-Tools, name the program with --validator, or do without by --validate 0`,
    );
  }

  /** What is wrong with each module, or `undefined` for one that is valid. */
  complaints(submissions: readonly Submission[]): (string | undefined)[] {
    const complaints: (string | undefined)[] = submissions.map((): undefined => undefined);
    for (const wanted of new Set(submissions.map(({ environment }): string => environment))) {
      mkdirSync(this.folder);
      for (const [at, { binary, environment }] of submissions.entries()) {
        if (environment === wanted) writeFileSync(join(this.folder, `${at}.spv`), binary);
      }
      const { status, signal, stderr } = spawnSync(this.program, ["--target-env", wanted, this.folder], {
        encoding: "utf8",
        maxBuffer: Number.POSITIVE_INFINITY,
      });
      rmSync(this.folder, { recursive: true });
      const errors = [...stderr.matchAll(/^error: .*?(\d+)\.spv:(?:\d+:)? (.*)$/gm)];
      for (const [, at, complaint] of errors) complaints[Number(at)] ??= complaint;
      if (signal || (status !== 0 && errors.length === 0)) {
        throw new ValidatorError(`${this.program} failed with ${signal ?? `exit status ${status}`}: ${stderr.trim()}`);
      }
    }
    return complaints;
  }
}
