import { type Module, withGrammar } from "@spirvana/ir";
import {
  type OptimizeOptions,
  type OptimizeResult,
  optimize,
  type Report,
  type Specialization,
} from "@spirvana/passes";
import type { Environment } from "@spirvana/validate/environments";
import type { Checking } from "../arguments/check-flags.js";
import type { Validating } from "../checking/validation.js";
import { explanationLines } from "../display/explanations.js";
import { readFile } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { holds, writeOutput } from "../files/output.js";
import type { Host, Whereabouts } from "../host/host.js";
import { failure, message, type Outcome, Refusal, Status } from "../outcome.js";
import type { Optimized } from "./cache.js";
import { type Print, printingPasses, timeReport } from "./watching.js";

/** One module to optimize. */
export interface Job extends Source {
  readonly output: string;
}

/** An input, with its bytes if they have been read. */
export interface Source {
  readonly input: string;
  readonly bytes?: Uint8Array;
  /** The values of one variant, where many are made from these bytes. */
  readonly variant?: Specialization;
}

/** What all jobs of a command line share. It is plain data, so that a worker can be sent it. */
export interface Settings extends Whereabouts {
  readonly target: Environment | undefined;
  readonly options: OptimizeOptions;
  readonly check: Checking | undefined;
  readonly validating: Validating | undefined;
  readonly printAll: boolean;
  readonly timeReport: boolean;
  readonly quiet: boolean;
  readonly warningsAreErrors: boolean;
  readonly keepUnchanged: boolean;
  readonly reportFile: string | undefined;
  readonly cacheFolder: string | undefined;
  readonly temporaryFolder: string;
}

/** How a job went, with its module unless it failed. */
export interface Product extends Outcome {
  readonly binary?: Uint8Array;
  readonly bytesBefore?: number;
  /** Whether the module is newer than the grammar, and so unchanged. */
  readonly copied?: boolean;
  /** Only for `--report`. */
  readonly report?: Report | undefined;
}

/**
 * Reads and optimizes one input. It writes no output, so it may be tried again. What `--print-all` shows goes to
 * `print` as it comes, or else among the messages.
 */
export async function produce(source: Source, shared: Settings, print?: Print): Promise<Product> {
  const { input, bytes: given, variant } = source;
  const settings = variant ? { ...shared, options: { ...shared.options, specialize: variant } } : shared;
  const lines: string[] = [];
  try {
    const bytes = given ?? readFile(settings, input);
    let kept: Report | undefined;
    const checker =
      settings.check && (await (await import("../checking/optimization.js")).checkerFor(settings, settings.check));
    let doubts: readonly string[] = [];
    const { validating } = settings;
    const validator = validating && (await import("../checking/validation.js"));
    const shader = variant && (await import("./prepared.js")).preparedFor(bytes, shared.options);
    const compute = (): Optimized => {
      const { binary, report } = withBinary(bytes, settings.target, (original, locate) => {
        const verified = validating && validator?.checkInput(original, input, validating, locate);
        const result =
          shader && variant
            ? shader.specialize(variant)
            : run(original, verified, settings, print ?? lines.push.bind(lines));
        if (validating) validator?.checkOutput(result.binary, input, validating);
        doubts = checker?.(original, result.binary, settings.options) ?? [];
        return result;
      });
      if (settings.timeReport) lines.push(message(input, "time report"), ...timeReport(report));
      for (const line of report.explanations ? explanationLines(input, report.explanations) : []) lines.push(line);
      if (settings.reportFile !== undefined) kept = report;
      return {
        binary,
        bytesBefore: report.bytesBefore,
        warnings: [...report.warnings, ...doubts],
        copied: report.copied ?? false,
      };
    };
    const { cacheFolder, target, options, check } = settings;
    const computeInGrammar = (): Optimized => withGrammar(options.grammar, compute);
    const { binary, bytesBefore, warnings, copied } =
      cacheFolder === undefined
        ? computeInGrammar()
        : (await import("./cache.js")).cached(
            settings,
            cacheFolder,
            { target, options, check, validating, variant },
            bytes,
            computeInGrammar,
          );
    for (const warning of warnings) lines.push(message(input, `warning: ${warning}`));
    if (settings.warningsAreErrors && warnings.length > 0) {
      throw new Refusal(Status.BadInput, "not written, for --Werror makes a warning an error");
    }
    return { status: Status.Success, messages: lines, binary, bytesBefore, copied, report: kept };
  } catch (error) {
    const { status, messages } = failure(error, input);
    return { status, messages: [...lines, ...messages] };
  }
}

function run(
  binary: Uint8Array,
  verified: Module | undefined,
  { options: given, printAll, timeReport, reportFile }: Settings,
  print: Print,
): OptimizeResult {
  // A module keeps the limit on ids that it was read with.
  const options = verified && given.maxIdBound === undefined ? { ...given, verified } : given;
  if (!printAll && !timeReport && reportFile === undefined) return optimize(binary, options);
  return optimize(binary, {
    ...options,
    afterPass: printAll ? printingPasses(binary, print) : undefined,
    clock: timeReport || reportFile !== undefined ? (): number => performance.now() : undefined,
  });
}

/** What a worker thread is asked to do. */
export interface Task {
  readonly inputs: readonly Source[];
  readonly settings: Settings;
}

export function produceAll({ inputs, settings }: Task): Promise<Product[]> {
  return Promise.all(inputs.map((source): Promise<Product> => produce(source, settings)));
}

/** Writes the module, if there is one. */
export function deliver(host: Host, product: Product, output: string, { keepUnchanged }: Settings): Outcome {
  const { binary } = product;
  try {
    if (binary && !(keepUnchanged && holds(host, output, binary))) writeOutput(host, output, binary);
    return product;
  } catch (error) {
    return failure(error);
  }
}
