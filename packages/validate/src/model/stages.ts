import {
  CallGraph,
  type EntryPoint,
  ExecutionMode,
  ExecutionModel,
  type Func,
  type Instruction,
  type Module,
  Op,
} from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";

/** Sets of execution models, as bits. */
export enum Stage {
  None = 0,
  Vertex = 1 << 0,
  Control = 1 << 1,
  Evaluation = 1 << 2,
  Geometry = 1 << 3,
  Fragment = 1 << 4,
  Compute = 1 << 5,
  Kernel = 1 << 6,
  TaskNV = 1 << 7,
  MeshNV = 1 << 8,
  RayGeneration = 1 << 9,
  Intersection = 1 << 10,
  AnyHit = 1 << 11,
  ClosestHit = 1 << 12,
  Miss = 1 << 13,
  Callable = 1 << 14,
  Task = 1 << 15,
  Mesh = 1 << 16,

  All = (1 << 17) - 1,
  Tessellation = Control | Evaluation,
  Tasks = Task | TaskNV,
  Meshes = Mesh | MeshNV,
  /** The shaders that run in workgroups. */
  Workgroups = Compute | Tasks | Meshes,
  Hit = AnyHit | ClosestHit,
  /** Those that have an object at hand, and those that have a ray. */
  Object = Hit | Intersection,
  Ray = Object | Miss,
  Tracers = RayGeneration | ClosestHit | Miss,
  RayTracing = Ray | RayGeneration | Callable,

  // No stages, but what an entry point's modes mean for every function that it reaches.
  WithoutDerivatives = 1 << 17,
  WithoutInterlock = 1 << 18,
  WithFastMathDefault = 1 << 19,
}

/** In the order of the bits. */
const MODELS: readonly ExecutionModel[] = [
  ExecutionModel.Vertex,
  ExecutionModel.TessellationControl,
  ExecutionModel.TessellationEvaluation,
  ExecutionModel.Geometry,
  ExecutionModel.Fragment,
  ExecutionModel.GLCompute,
  ExecutionModel.Kernel,
  ExecutionModel.TaskNV,
  ExecutionModel.MeshNV,
  ExecutionModel.RayGenerationKHR,
  ExecutionModel.IntersectionKHR,
  ExecutionModel.AnyHitKHR,
  ExecutionModel.ClosestHitKHR,
  ExecutionModel.MissKHR,
  ExecutionModel.CallableKHR,
  ExecutionModel.TaskEXT,
  ExecutionModel.MeshEXT,
];

export const INTERLOCK_MODES: readonly ExecutionMode[] = [
  ExecutionMode.PixelInterlockOrderedEXT,
  ExecutionMode.PixelInterlockUnorderedEXT,
  ExecutionMode.SampleInterlockOrderedEXT,
  ExecutionMode.SampleInterlockUnorderedEXT,
  ExecutionMode.ShadingRateInterlockOrderedEXT,
  ExecutionMode.ShadingRateInterlockUnorderedEXT,
];

export function stageNames(stages: Stage): string[] {
  return MODELS.filter((_, bit): boolean => (stages & (1 << bit)) !== 0).map((model): string =>
    enumerantName("ExecutionModel", model),
  );
}

/** An entry point with its stage and, of each kind of mode that it has, the last. */
export interface Entry extends EntryPoint {
  readonly stage: Stage;
  readonly modes: ReadonlyMap<ExecutionMode, Instruction>;
}

export function isMode({ op }: Instruction): boolean {
  return op === Op.ExecutionMode || op === Op.ExecutionModeId;
}

export function entriesOf(module: Module): Entry[] {
  const modesByFunction = new Map<Instruction, Map<ExecutionMode, Instruction>>();
  for (const entry of module.entryPoints) modesByFunction.set(entry.function, new Map());
  for (const mode of module.modes) if (isMode(mode)) modesByFunction.get(mode.arg0)?.set(mode.literal(0), mode);
  return module.entryPoints.map(
    (entry): Entry => ({
      model: entry.model,
      name: entry.name,
      function: entry.function,
      interface: [...new Set(entry.interface)],
      stage: MODELS.includes(entry.model) ? 1 << MODELS.indexOf(entry.model) : Stage.None,
      modes: modesByFunction.get(entry.function) ?? new Map(),
    }),
  );
}

/** For each function, the stages of all the entry points that reach it. One walk serves any number of those. */
export function stagesByFunction(module: Module, entries: readonly Entry[]): Map<Func, Stage> {
  const stages = new Map<Func, Stage>();
  const add = (fn: Func, more: Stage): unknown => stages.set(fn, (stages.get(fn) ?? Stage.None) | more);
  for (const entry of entries) add(module.functionOf(entry.function), entry.stage | traitsOf(entry));
  if (module.functions.length === stages.size && stages.size < 2) return stages;
  const graph = new CallGraph(module);
  for (const fn of graph.calleesFirst.toReversed()) {
    for (const callee of graph.callees(fn)) add(callee, stages.get(fn) ?? Stage.None);
  }
  return stages;
}

function traitsOf({ stage, modes }: Entry): Stage {
  const hasDerivatives =
    modes.has(ExecutionMode.DerivativeGroupQuadsKHR) || modes.has(ExecutionMode.DerivativeGroupLinearKHR);
  return (
    (stage & Stage.Workgroups && !hasDerivatives ? Stage.WithoutDerivatives : 0) |
    (INTERLOCK_MODES.some((mode): boolean => modes.has(mode)) ? 0 : Stage.WithoutInterlock) |
    (modes.has(ExecutionMode.FPFastMathDefault) ? Stage.WithFastMathDefault : 0)
  );
}
