import { Op } from "@spirvana/ir";
import type { Rule } from "./rule.js";
import type { Operator } from "./terms.js";

/** What the instruction at the root of a pattern does, as a bit mask. */
export enum Subject {
  Integers = 1,
  Floats = 2,
  /** Comparisons and logic. */
  Tests = 4,
  Selects = 8,
  Conversions = 16,
  /** Extracts and constructs. */
  Lanes = 32,
  All = 63,
}

export interface Table {
  readonly title: string;
  /** Those of all its roots. The table is not built until an instruction has one. */
  readonly subjects: number;
  readonly rules: () => readonly Rule[];
}

/** Whether an operator with these sorts takes one operand, and gives a number whose type is independent of it. */
export const changesSort = (sorts: string): boolean => sorts.length === 2 && sorts[0] !== sorts[1] && sorts[1] !== "b";

export function subjectOf({ op, sorts }: Operator): Subject {
  if (op === Op.Select) return Subject.Selects;
  if (op === Op.Bitcast || changesSort(sorts)) return Subject.Conversions;
  if (op === Op.CompositeExtract || op === Op.CompositeConstruct) return Subject.Lanes;
  return sorts.endsWith("b") ? Subject.Tests : sorts.endsWith("f") ? Subject.Floats : Subject.Integers;
}
