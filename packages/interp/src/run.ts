import type { Module } from "@spirvana/ir";
import { Executable } from "./control/prepare.js";
import { execute } from "./control/scheduler.js";
import { validateOptions } from "./inputs/fields.js";
import { type Inputs, stimulusOf, validateInputs } from "./inputs/file.js";
import { unknownKeyWarnings } from "./inputs/unknown-keys.js";
import type { Execution } from "./machine/execution.js";
import { entryPointsOf, libraryOf, listEntryPoints } from "./program/load.js";
import { byName, wasWritten } from "./report/outputs.js";
import { InputError } from "./values/error.js";
import { attempt, Fault } from "./values/fault.js";
import type { Json } from "./values/json.js";

/** What `run` runs. `entry` and `seed` override those of the inputs. */
export interface RunOptions {
  /** The name of the entry point. It is needed if there are several. */
  readonly entry?: string | undefined;
  readonly inputs?: Inputs | undefined;
  /** Decides what the inputs leave open. The default is 0. */
  readonly seed?: number | undefined;
  /** The most instructions to carry out, over all invocations. The default is 100 million. */
  readonly steps?: number | undefined;
  /** Hears of each specialization constant and memory in the inputs that the module lacks. */
  readonly onWarning?: ((warning: string) => void) | undefined;
}

/** Something that left the shader or whose order matters: an emitted vertex, a traced ray, an atomic, a barrier. */
export interface RunEvent {
  readonly invocation: number;
  readonly event: string;
  readonly values?: Readonly<Record<string, Json>>;
}

/** What `run` gives, ready for `JSON.stringify`. */
export interface RunResult {
  readonly version: 1;
  readonly entry: string;
  readonly status: "finished" | "undefined-behavior" | "out-of-steps" | "unsupported";
  /** Unless it finished: why not, with the instruction and its source line. */
  readonly message?: string;
  /** Stage outputs, and the buffers and images that were written, by name or else by key. */
  readonly outputs: Readonly<Record<string, Json>>;
  readonly events: readonly RunEvent[];
}

const STEPS: number = 100_000_000;

function resultOf(execution: Execution): Pick<RunResult, "outputs" | "events"> {
  const written = [...execution.storage.resources.values()].filter(wasWritten);
  const events = [...execution.events].flatMap(([invocation, list]) =>
    list.map(
      ({ name, values }): RunEvent => ({
        invocation,
        event: name,
        ...(values.length !== 0 && { values: byName(values) }),
      }),
    ),
  );
  return { outputs: byName([...execution.outputs.values(), ...written]), events };
}

/**
 * Runs one entry point on the CPU.
 *
 * It throws a `SpirvError` on a binary that is not valid, and an `InputError` on inputs or options that do not fit.
 *
 * @example
 * const { outputs } = run(bytes, { inputs: { version: 1, values: { inColor: [1, 0.5, 0] } } });
 */
export function run(module: Module | Uint8Array, options: RunOptions = {}): RunResult {
  validateOptions(options);
  const library = libraryOf(module);
  const given = validateInputs(options.inputs === undefined ? { version: 1 } : options.inputs);
  const inputs = { ...given, seed: options.seed ?? given.seed };
  const entries = entryPointsOf(library.module, options.entry ?? inputs.entry, inputs.stage);
  const [entry] = entries;
  if (!entry || entries.length > 1) throw new InputError(`one entry point must be chosen; ${listEntryPoints(entries)}`);
  const steps = options.steps ?? STEPS;
  const program = new Executable(library, entry);
  const execution = attempt((): Execution => execute(program, stimulusOf(inputs, program), steps));
  for (const warning of unknownKeyWarnings(inputs, program)) options.onWarning?.(warning);
  const fault = execution instanceof Fault ? execution : execution.fault;
  const results = execution instanceof Fault ? { outputs: {}, events: [] } : resultOf(execution);
  const ending = fault
    ? { status: fault.kind === "too-large" ? ("unsupported" as const) : fault.kind, message: fault.describe() }
    : { status: "finished" as const };
  return { version: 1, entry: entry.name, ...ending, ...results };
}
