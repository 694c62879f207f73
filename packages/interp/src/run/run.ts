import type { Module } from "@spirvana/ir";
import { Executable } from "../control/prepare.js";
import { execute } from "../control/scheduler.js";
import { type Hazard, Hazards } from "../debug/hazards.js";
import { Origins } from "../debug/origins.js";
import { Tracer, type TraceStep } from "../debug/trace.js";
import { validateOptions } from "../inputs/fields.js";
import { type Inputs, stimulusOf, validateInputs } from "../inputs/file.js";
import { isPicture } from "../inputs/pictures.js";
import { Directory, type Part } from "../inputs/targets.js";
import { unknownKeyWarnings } from "../inputs/unknown-keys.js";
import { type InputValue, splitLabel } from "../inputs/values.js";
import type { Execution } from "../machine/execution.js";
import { texelsKey } from "../memory/texels.js";
import { entryPointsOf, libraryOf, listEntryPoints } from "../program/load.js";
import { byName, labelOf, wasWritten } from "../report/outputs.js";
import { pathTo } from "../report/paths.js";
import type { Stimulus } from "../stimulus/stimulus.js";
import type { Picture } from "../textures/texture.js";
import { InputError } from "../values/error.js";
import { attempt, Fault } from "../values/fault.js";
import type { Json } from "../values/json.js";
import { type BufferContents, bufferOf, isImage, makeRoom, pictureOf, usualSizeOf } from "./contents.js";
import { type Comparison, Examiner, expectedOf } from "./expectations.js";
import { Harvest, type RunEvent } from "./harvest.js";

/** What `run` runs. `entry` and `seed` override those of the inputs. */
export interface RunOptions {
  /** The name of the entry point. It is needed if there are several. */
  readonly entry?: string | undefined;
  readonly inputs?: Inputs | undefined;
  /** Decides what the inputs leave open. The default is 0. */
  readonly seed?: number | undefined;
  /** The most instructions to carry out, over all invocations. The default is 100 million. */
  readonly steps?: number | undefined;
  /** The buffers, storage images and drawn outputs to give as typed arrays, in place of JSON. */
  readonly read?: readonly string[] | undefined;
  /** Results by name, written as inputs are, to compare with. */
  readonly expect?: Readonly<Record<string, InputValue>> | undefined;
  /** Whether `expect` has all of `outputs`, so that any other output or written element is a difference. */
  readonly expectsAll?: boolean | undefined;
  /** How far a float may lie from one that is expected: this much, or this share of one beyond 1. The default is 0. */
  readonly tolerance?: number | undefined;
  /** The invocation to trace: its number in the dispatch, or its global id, which for a pixel is its x and y. */
  readonly trace?: number | readonly number[] | undefined;
  /** Lists only this many events. All are counted. */
  readonly mostEvents?: number | undefined;
  /** Hears of each specialization constant and memory in the inputs that the module lacks. */
  readonly onWarning?: ((warning: string) => void) | undefined;
}

/** The results that one instruction has poisoned. */
export interface Poison {
  /** The first of them. */
  readonly what: string;
  readonly cause: string;
  readonly count: number;
}

/** What `run` gives. Unless something was to be `read`, it is ready for `JSON.stringify`. Empty lists are left out. */
export interface RunResult {
  readonly version: 1;
  readonly entry: string;
  readonly status: "finished" | "undefined-behavior" | "out-of-steps" | "unsupported";
  /** Unless it finished: why not, with the instruction and its source line. */
  readonly message?: string;
  /** Stage outputs, and the buffers and images that were written, by name or else by key. */
  readonly outputs: Readonly<Record<string, Json>>;
  readonly events: readonly RunEvent[];
  readonly eventCounts?: Readonly<Record<string, number>>;
  readonly hazards?: readonly Hazard[];
  readonly poison?: readonly Poison[];
  readonly trace?: readonly TraceStep[];
  /** What was to be `read`. */
  readonly buffers?: Readonly<Record<string, BufferContents>>;
  readonly pictures?: Readonly<Record<string, Picture>>;
  /** With `expect`, if it finished. */
  readonly comparison?: Comparison;
}

const STEPS: number = 100_000_000;
/** With steps before and after each instruction, a run takes this many times as many. */
const PROBED: number = 3;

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
  const program = new Executable(library, entry);
  const result = attempt(() => new Session(program, inputs, options).result());
  for (const warning of unknownKeyWarnings(inputs, program)) options.onWarning?.(warning);
  const rest = result instanceof Fault ? { ...endingOf(result), outputs: {}, events: [] } : result;
  return { version: 1, entry: entry.name, ...rest };
}

function endingOf(fault: Fault | null, cause?: string): Pick<RunResult, "status" | "message"> {
  if (!fault) return { status: "finished" };
  const message = fault.describe() + (cause ? `; the poison is ${cause}` : "");
  return { status: fault.kind === "too-large" ? "unsupported" : fault.kind, message };
}

/** One run with all that was asked of it. */
class Session {
  private readonly program: Executable;
  private readonly options: RunOptions;
  private readonly stimulus: Stimulus;
  private readonly directory: Directory;
  private readonly harvest: Harvest;
  /** The keys of the buffers that are only as long as their expectations say. */
  private readonly sizedToFit = new Set<string>();

  constructor(program: Executable, inputs: Inputs, options: RunOptions) {
    this.program = program;
    this.options = options;
    this.stimulus = stimulusOf(inputs, program);
    this.directory = new Directory(program, "output", program.library.constants(this.stimulus.specialization).layouts);
    this.harvest = new Harvest(this.stimulus, options.mostEvents ?? Number.POSITIVE_INFINITY);
    for (const [label, value] of Object.entries(options.expect ?? {})) {
      const part = this.directory.find(splitLabel(label).name);
      if (part.target.packing !== "bytes") continue;
      const { size, bulks } = isPicture(value) ? { size: undefined, bulks: null } : expectedOf(label, part, value);
      const isData = bulks?.length !== 0;
      const source = this.stimulus.source(part.key);
      if (isData && source.size === undefined) this.sizedToFit.add(part.key);
      // A list may be only the start of a buffer, and never shortens it.
      if (isData || (!program.isKernel && (size ?? 0) > usualSizeOf(this.stimulus, part))) source.size ??= size;
      if (isData) makeRoom(this.stimulus, program, part);
    }
    for (const part of (options.read ?? []).map((name: string): Part => this.directory.find(name))) {
      if (part.target.packing === "bytes") makeRoom(this.stimulus, program, part);
    }
  }

  result(): Omit<RunResult, "version" | "entry"> {
    const { program, options, harvest } = this;
    const tracer = options.trace === undefined ? null : new Tracer(options.trace);
    if (tracer) program.probes.push(tracer);
    program.showsLocals = tracer !== null;
    const execution = execute(program, this.stimulus, (options.steps ?? STEPS) * (tracer ? PROBED : 1), {
      observer: (observed: Execution): Hazards => new Hazards(observed),
      collect: (workgroup): void => harvest.collect(workgroup),
    });
    const { fault, storage } = execution;
    if (tracer && !tracer.hasBegun && !fault) throw new InputError(`there is no invocation ${options.trace} to trace`);
    const hazards = (execution.observer as Hazards).found;
    const isPoisoned = fault ? fault.reason.includes("poison") : harvest.poisoned(execution).length !== 0;
    const { poison = [], cause = undefined } = isPoisoned ? this.explainPoison(execution) : {};
    const read = (options.read ?? []).map((name: string): [string, Part] => [name, this.directory.find(name)]);
    const isRead = (key: string): boolean => read.some(([, part]) => key === part.key || key === texelsKey(part.key));
    const written = [...storage.resources.values()].filter((memory) => !isRead(memory.key) && wasWritten(memory));
    const outputs = byName([...execution.outputs.values(), ...written]);
    return {
      ...endingOf(fault, cause),
      outputs,
      events: harvest.events,
      ...(harvest.eventCounts.size !== 0 && { eventCounts: Object.fromEntries(harvest.eventCounts) }),
      ...(hazards.length !== 0 && { hazards }),
      ...(poison.length !== 0 && { poison }),
      ...(tracer && { trace: tracer.steps }),
      ...(read.length !== 0 && this.contents(execution, read)),
      ...(options.expect && !fault && { comparison: this.compare(execution, outputs, options.expect) }),
    };
  }

  private pictureAt(execution: Execution, name: string, part: Part): Picture {
    const { canvas } = this.harvest;
    if (isImage(part)) return pictureOf(execution, part);
    if (canvas && part.target.packing === "slots") return canvas.pictureOf(part.key, part.offset);
    throw new InputError(`${name} is neither a storage image nor an output that is drawn`);
  }

  private contents(execution: Execution, parts: readonly [string, Part][]): Pick<RunResult, "buffers" | "pictures"> {
    const isBuffer = ({ target, layout }: Part): boolean =>
      target.packing === "bytes" &&
      layout.kind !== "descriptors" &&
      (layout.kind !== "leaf" || layout.scalar.kind !== "handle");
    const [buffers, pictures] = [
      parts.filter(([, part]) => isBuffer(part)),
      parts.filter(([, part]) => !isBuffer(part)),
    ];
    return {
      buffers: Object.fromEntries(buffers.map(([name, part]) => [name, bufferOf(execution, part)])),
      pictures: Object.fromEntries(pictures.map(([name, part]) => [name, this.pictureAt(execution, name, part)])),
    };
  }

  private compare(execution: Execution, outputs: Json, expected: Readonly<Record<string, InputValue>>): Comparison {
    const examiner = new Examiner(execution, this.options.tolerance ?? 0);
    for (const [label, value] of Object.entries(expected)) {
      const { name, copy = 0 } = splitLabel(label);
      const part = this.directory.find(name);
      if (isPicture(value)) examiner.picture(name, this.pictureAt(execution, name, part), value);
      else examiner.values(label, part, copy, value);
      if (this.sizedToFit.has(part.key) && (execution.observer as Hazards).overrun.has(part.key))
        examiner.overrun(label);
    }
    if (this.options.expectsAll) examiner.surplus("", outputs, expected);
    return examiner.comparison;
  }

  /** Runs again, on what the first run was given, and follows the poison. */
  private explainPoison({ steps }: Execution): { poison: Poison[]; cause: string | undefined } {
    const [program, origins] = [new Executable(this.program.library, this.program.entry), new Origins()];
    const harvest = new Harvest(this.stimulus, 0);
    program.probes.push(origins);
    program.showsLocals = true;
    const execution = execute(program, this.stimulus, PROBED * steps + STEPS, {
      observer: (observed: Execution): Origins => origins.observe(observed),
      collect: (workgroup): void => harvest.collect(workgroup),
    });
    const byCause = new Map<string, Poison>();
    for (const [memory, offset] of harvest.poisoned(execution)) {
      const cause = origins.at(memory, offset);
      const { what = labelOf(memory) + pathTo(memory, offset), count = 0 } = byCause.get(cause) ?? {};
      byCause.set(cause, { what, cause, count: count + 1 });
    }
    return { poison: [...byCause.values()], cause: execution.fault ? origins.last : undefined };
  }
}
