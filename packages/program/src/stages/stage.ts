import { decode, type EntryPoint, ExecutionModel, encode, type Module, type StorageClass } from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import { type OptimizeOptions, optimize } from "@spirvana/passes";
import { type NamedBinary, ProgramError, readModule, within } from "../inputs.js";
import { type Varying, varyingsOf } from "./varyings.js";

/** The stages in the order of a pipeline, each with those that may come directly after it. */
const SUCCESSORS: ReadonlyMap<ExecutionModel, readonly ExecutionModel[]> = new Map([
  [ExecutionModel.TaskNV, [ExecutionModel.MeshNV]],
  [ExecutionModel.TaskEXT, [ExecutionModel.MeshEXT]],
  [ExecutionModel.MeshNV, [ExecutionModel.Fragment]],
  [ExecutionModel.MeshEXT, [ExecutionModel.Fragment]],
  [ExecutionModel.Vertex, [ExecutionModel.TessellationControl, ExecutionModel.Geometry, ExecutionModel.Fragment]],
  [ExecutionModel.TessellationControl, [ExecutionModel.TessellationEvaluation]],
  [ExecutionModel.TessellationEvaluation, [ExecutionModel.Geometry, ExecutionModel.Fragment]],
  [ExecutionModel.Geometry, [ExecutionModel.Fragment]],
  [ExecutionModel.Fragment, []],
]);

/** One stage of a pipeline, as it is edited and optimized in turns. */
export class Stage {
  readonly name: string;
  readonly warnings = new Set<string>();
  module: Module;
  binary: Uint8Array;

  constructor({ name, binary }: NamedBinary, options: OptimizeOptions) {
    this.name = name;
    this.binary = binary;
    this.module = within(name, (): Module => readModule(binary, options));
    const { length } = this.module.entryPoints;
    const hint = length > 1 ? ": take one out with --entry-point" : "";
    if (length !== 1) throw new ProgramError([`${name}: a stage has one entry point, and this has ${length}${hint}`]);
    if (!SUCCESSORS.has(this.entry.model)) throw new ProgramError([`${this} is no stage of a graphics pipeline`]);
  }

  get entry(): EntryPoint {
    return this.module.entryPoints[0] as EntryPoint;
  }

  varyings(storage: StorageClass): Varying[] | undefined {
    return within(this.name, () => varyingsOf(this.entry, storage));
  }

  /** Runs flags on the binary that it was last given or made. */
  run(options: OptimizeOptions): void {
    const { binary, report } = within(this.name, () => optimize(this.binary, options));
    for (const warning of report.warnings) this.warnings.add(warning);
    this.binary = binary;
    this.module = decode(binary, options);
  }

  /** The same after edits to `module`, which are at fault if that is now invalid. */
  runOnEdits(options: OptimizeOptions): void {
    this.binary = encode(this.module);
    try {
      this.run({ ...options, skipValidation: false });
    } catch (cause) {
      throw cause instanceof ProgramError ? new Error(`joining the stages broke ${cause.message}`, { cause }) : cause;
    }
  }

  toString(): string {
    return `${this.name} (${enumerantName("ExecutionModel", this.entry.model)})`;
  }
}

/** A stage and the one that its outputs go to. */
export type Boundary = readonly [producer: Stage, consumer: Stage];

/** Each pair of neighbours, from the front of the pipeline, whatever order the stages were given in. */
export function boundariesOf(stages: readonly Stage[]): Boundary[] {
  const models = [...SUCCESSORS.keys()];
  const ordered = stages.toSorted((a, b): number => models.indexOf(a.entry.model) - models.indexOf(b.entry.model));
  return ordered.slice(1).map((consumer, index): Boundary => {
    const producer = ordered[index] as Stage;
    if (SUCCESSORS.get(producer.entry.model)?.includes(consumer.entry.model)) return [producer, consumer];
    throw new ProgramError([`${consumer} cannot follow ${producer} in one pipeline`]);
  });
}
