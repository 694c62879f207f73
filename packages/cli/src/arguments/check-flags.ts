import { UsageError } from "../outcome.js";
import type { Arguments, Option } from "./parse.js";

/** The flags that `check` shares with `--check`. */
export const CHECK_FLAGS: readonly Option[] = [
  {
    flag: "--input",
    value: "FILE",
    description: "Check on these inputs, and vary only what they leave open; may be repeated",
  },
  { flag: "--keep-spec-constants", description: "Check with specialization constants at their defaults" },
  {
    flag: "--min-coverage",
    value: "PERCENT",
    description: "The share of both modules' instructions that a check must reach (default: 90)",
  },
];

/** What those flags ask for, as plain data. */
export interface Checking {
  readonly inputFiles: readonly string[];
  readonly keepSpecConstants: boolean;
  readonly minCoverage: number | undefined;
}

/** `90`, `90%` and `0.9` are one share. A bare `1` could be either of two, and is taken as the stricter. */
function shareOf(text: string): number {
  const number = /^(\d+\.?\d*|\.\d+)%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (!(number <= 100)) throw new UsageError(`--min-coverage takes a percentage from 0 to 100, not '${text}'`);
  return number > 1 || text.endsWith("%") ? number / 100 : number;
}

export function checkingOf(args: Arguments): Checking {
  const share = args.value("--min-coverage");
  return {
    inputFiles: args.all("--input"),
    keepSpecConstants: args.has("--keep-spec-constants"),
    minCoverage: share === undefined ? undefined : shareOf(share),
  };
}
