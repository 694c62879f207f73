import { decode, reflect, type SpecConstant, SpirvError, verify } from "@spirvana/ir";
import { type OptimizeOptions, OptionError, optimize, type Report } from "@spirvana/passes";
import type { Settings, Work } from "../work/work.js";
import type { Diagnostic } from "./input/diagnostic.js";
import { findingsOf, type Input, translate } from "./input/input.js";
import { type History, replay } from "./steps.js";

/** One optimization, from start to finish. */
export interface Run extends History {
  readonly input: Uint8Array;
  /** What the output must agree with: the input, with the chosen specialization constants fixed. */
  readonly reference: Uint8Array;
  readonly output: Uint8Array;
  readonly glsl: string | undefined;
  readonly settings: Settings;
  readonly report: Report;
  readonly milliseconds: number;
}

/** What became of the editor's text: a run, or the reason that there is none. */
export type Outcome = {
  readonly diagnostics: readonly Diagnostic[];
  /** Absent if the module could not be read. */
  readonly constants?: readonly SpecConstant[] | undefined;
} & ({ readonly run: Run } | { readonly failure: Diagnostic });

export async function optimizeWork(work: Work, settings: Settings): Promise<Outcome> {
  const { input, diagnostics: remarks } = await translate(work, settings.target);
  if (!input) {
    return { diagnostics: remarks, failure: remarks.find(({ severity }) => severity === "error") as Diagnostic };
  }
  const diagnostics = [...findingsOf(input, settings.target), ...remarks];
  const constants = constantsOf(input);
  // An edit may have removed a constant that was given a value.
  const values = Object.entries(work.constants).filter(([id]) => constants?.some(({ specId }) => `${specId}` === id));
  try {
    const specialize = values.length > 0 ? Object.fromEntries(values) : undefined;
    return { diagnostics, constants, run: run(input, settings, specialize) };
  } catch (error) {
    if (error instanceof OptionError) {
      return { diagnostics, constants, failure: { severity: "error", message: error.message } };
    }
    if (!(error instanceof SpirvError)) throw error;
    const failure = input.locate({ message: error.reason, ...error.place });
    const isListed = diagnostics.some(({ message }): boolean => message === failure.message);
    return { diagnostics: isListed ? diagnostics : [failure, ...diagnostics], constants, failure };
  }
}

function constantsOf({ binary }: Input): readonly SpecConstant[] | undefined {
  try {
    const module = decode(binary);
    verify(module);
    return reflect(module).specConstants;
  } catch (error) {
    if (error instanceof SpirvError) return undefined;
    throw error;
  }
}

function run(input: Input, settings: Settings, specialize: OptimizeOptions["specialize"]): Run {
  const { preset, float, strip } = settings;
  const options: OptimizeOptions = { flags: strip ? ["--strip-debug", preset] : [preset], float, specialize };
  const changes: string[] = [];
  const start = performance.now();
  const { binary: output, report } = optimize(input.binary, {
    ...options,
    explain: true,
    afterPass: (name): void => void changes.push(name),
  });
  const milliseconds = performance.now() - start;
  return {
    ...replay(input, options, report.copied ? undefined : changes),
    input: input.binary,
    reference: specialize ? optimize(input.binary, { flags: [], specialize }).binary : input.binary,
    output,
    glsl: input.glsl,
    settings,
    report,
    milliseconds,
  };
}
