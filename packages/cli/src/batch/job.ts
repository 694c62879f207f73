import { Arena } from "@spirvana/ir";
import { type OptimizeOptions, type OptimizeResult, optimize, type Report } from "@spirvana/passes";
import type { TargetEnv } from "../arguments/target-env.js";
import { explanationLines } from "../display/explanations.js";
import { readFile } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { writeOutput } from "../files/output.js";
import { failure, message, type Outcome, Status } from "../outcome.js";
import type { Optimized } from "./cache.js";
import { printingPasses, timeReport } from "./watching.js";

/** One module to optimize. */
export interface Job {
  readonly input: string;
  readonly output: string;
}

/** What all jobs of a command line share. It is plain data, so that a worker can be sent it. */
export interface Settings {
  readonly target: TargetEnv | undefined;
  readonly options: OptimizeOptions;
  readonly check: boolean;
  readonly printAll: boolean;
  readonly timeReport: boolean;
  readonly quiet: boolean;
  readonly reportFile: string | undefined;
  readonly cacheFolder: string | undefined;
}

/** How a job went, with its module unless it failed. */
export interface Product extends Outcome {
  readonly binary?: Uint8Array;
  readonly bytesBefore?: number;
  /** Only for `--report`. */
  readonly report?: Report | undefined;
}

/** A larger module could fill the heap. On the main thread that would end the process, with no word of the file. */
const HUGE_BYTES: number = 4 << 20;

/** For the modules of a batch, on each thread. */
const arena: Arena = new Arena();

/**
 * Reads and optimizes one input. It writes no output, so it may be tried again. Bytes are `given` for a module that is
 * the only one of its thread, and so has no use for the arena.
 */
export async function produce(input: string, settings: Settings, given?: Uint8Array): Promise<Product> {
  try {
    const bytes = given ?? readFile(input);
    if (bytes.length > HUGE_BYTES && (await import("node:worker_threads")).isMainThread) {
      return await (await import("./pool.js")).produceApart(input, settings, bytes);
    }
    const lines: string[] = [];
    let kept: Report | undefined;
    const checking = settings.check ? await import("../checking/optimization.js") : undefined;
    const compute = (): Optimized => {
      const { binary, report } = withBinary(bytes, settings.target, (original) => {
        const work = (): OptimizeResult => run(original, settings);
        const result = given === undefined ? arena.run(work) : work();
        checking?.checkOptimization(original, result.binary, settings.options);
        return result;
      });
      if (settings.timeReport) lines.push(message(input, "time report"), ...timeReport(report));
      for (const line of report.explanations ? explanationLines(input, report.explanations) : []) lines.push(line);
      if (settings.reportFile !== undefined) kept = report;
      return { binary, bytesBefore: report.bytesBefore, warnings: report.warnings };
    };
    const { cacheFolder, target, options, check } = settings;
    const { binary, bytesBefore, warnings } =
      cacheFolder === undefined
        ? compute()
        : (await import("./cache.js")).cached(cacheFolder, { target, options, check }, bytes, compute);
    for (const warning of warnings) lines.push(message(input, `warning: ${warning}`));
    return { status: Status.Success, messages: lines, binary, bytesBefore, report: kept };
  } catch (error) {
    return failure(error, input);
  }
}

function run(binary: Uint8Array, { options, printAll, timeReport, reportFile }: Settings): OptimizeResult {
  if (!printAll && !timeReport && reportFile === undefined) return optimize(binary, options);
  return optimize(binary, {
    ...options,
    afterPass: printAll ? printingPasses(binary) : undefined,
    clock: timeReport || reportFile !== undefined ? (): number => performance.now() : undefined,
  });
}

/** What a worker thread is asked to do. */
export interface Task {
  readonly inputs: readonly { readonly input: string; readonly bytes?: Uint8Array }[];
  readonly settings: Settings;
}

export function produceAll({ inputs, settings }: Task): Promise<Product[]> {
  return Promise.all(inputs.map(({ input, bytes }): Promise<Product> => produce(input, settings, bytes)));
}

/** Writes the module, if there is one. */
export function deliver(product: Product, output: string): Outcome {
  try {
    if (product.binary) writeOutput(output, product.binary);
    return product;
  } catch (error) {
    return failure(error);
  }
}
