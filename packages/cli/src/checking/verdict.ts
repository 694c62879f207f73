import type { CheckResult, Inputs } from "@spirvana/interp";

export const ADVICE: string = "give inputs that get further with --input FILE, or ask for less with --min-coverage";

/** Keeps the inputs that show a difference, and says where. */
export type SaveInputs = (inputs: Inputs) => string;

/** The lines that tell of a difference, once its inputs are saved. */
export function differenceLines({ difference }: CheckResult & { verdict: "different" }, save: SaveInputs): string[] {
  const { entry, what, before, after, inputs } = difference;
  return [
    `${what} differs${entry === undefined ? "" : `, in entry point ${JSON.stringify(entry)}`}`,
    `  before: ${before}`,
    `  after:  ${after}`,
    ...(inputs ? [`  replay: spirvana run FILE --input ${save(inputs)}`] : []),
  ];
}
