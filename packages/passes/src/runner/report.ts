import type { Explanation } from "./explanations.js";

/** How often a pass ran and what that cost, the steps that it ran aside. */
export interface PassRecord {
  readonly name: string;
  runs: number;
  changes: number;
  /** 0 unless the options have a `clock`. */
  milliseconds: number;
}

/** What happened in a run of passes. */
export interface PassReport {
  readonly warnings: string[];
  /** In the order in which each first ran. */
  readonly passes: PassRecord[];
  /** How often each folding rule fired. */
  readonly rules: Record<string, number>;
  /** With the `explain` option: what rules and unrolling did or held back from, and what made the code grow. */
  readonly explanations?: Explanation[];
}
