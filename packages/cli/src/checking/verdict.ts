import type { CheckResult } from "@spirvana/interp";
import { saveInputs } from "./inputs.js";

/** The lines that tell of a difference, once its inputs are saved. */
export function differenceLines({ difference }: CheckResult & { verdict: "different" }, savePath?: string): string[] {
  const { entry, what, before, after, inputs } = difference;
  return [
    `${what} differs${entry === undefined ? "" : `, in entry point ${JSON.stringify(entry)}`}`,
    `  before: ${before}`,
    `  after:  ${after}`,
    ...(inputs ? [`  replay: spirvana run FILE --input ${saveInputs(inputs, savePath)}`] : []),
  ];
}
