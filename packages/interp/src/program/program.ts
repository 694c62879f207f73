import { type FloatMode, Liberties, type Scalar } from "@spirvana/fold";
import {
  type Block,
  BuiltIn,
  Decoration,
  decorationOf,
  type EntryPoint,
  ExecutionMode,
  ExecutionModel,
  type Func,
  type Instruction,
  isVariable,
  type Module,
  Op,
} from "@spirvana/ir";
import type { Dispatch, Triple } from "../stimulus/stimulus.js";
import { defined, lanesOf } from "../values/datum.js";
import { Constants, findPointerGlobals } from "./constants.js";
import { keyOf } from "./keys.js";

const WORKGROUP_STAGES: readonly ExecutionModel[] = [
  ExecutionModel.GLCompute,
  ExecutionModel.Kernel,
  ExecutionModel.TaskEXT,
  ExecutionModel.TaskNV,
  ExecutionModel.MeshEXT,
  ExecutionModel.MeshNV,
];

/** What the programs of one module share, so that a module of many entry points is searched only once. */
export class Library {
  readonly module: Module;
  readonly pointerGlobals: ReadonlySet<Instruction>;
  readonly variables: readonly Instruction[];
  /** The constant that overrides every entry point's workgroup size. */
  readonly workgroupSize: Instruction | undefined;
  private readonly modes = new Map<Instruction, Instruction[]>();
  private readonly keys = new Map<Instruction, string | undefined>();
  private defaults: Constants | null = null;

  constructor(module: Module) {
    this.module = module;
    this.pointerGlobals = findPointerGlobals(module);
    this.variables = [...this.pointerGlobals].filter(isVariable);
    for (const variable of this.variables) this.keys.set(variable, keyOf(variable));
    this.workgroupSize = module.globals.find(
      (inst: Instruction): boolean =>
        !inst.removed &&
        !isVariable(inst) &&
        decorationOf(inst, Decoration.BuiltIn)?.literals[0] === BuiltIn.WorkgroupSize,
    );
    for (const mode of module.modes) {
      if (mode.removed || (mode.op !== Op.ExecutionMode && mode.op !== Op.ExecutionModeId)) continue;
      this.modes.set(mode.arg0, [...(this.modes.get(mode.arg0) ?? []), mode]);
    }
  }

  /** Every run asks for these. */
  keyOf(variable: Instruction): string | undefined {
    return this.keys.get(variable);
  }

  modesOf(entry: EntryPoint): readonly Instruction[] {
    return this.modes.get(entry.function) ?? [];
  }

  constants(specialization: ReadonlyMap<number, Scalar>): Constants {
    if (specialization.size !== 0) return new Constants(this.module, this.pointerGlobals, specialization);
    this.defaults ??= new Constants(this.module, this.pointerGlobals, specialization);
    return this.defaults;
  }
}

/** What can be seen of an entry point without running it. */
export interface Traits {
  /** Those that some path leads to, in it and in what it calls. */
  readonly blocks: readonly Block[];
  /** The global variables that those blocks name. */
  readonly variables: ReadonlySet<Instruction>;
  /** Whether invocations wait for each other. */
  readonly hasCollectives: boolean;
  /** Whether one invocation's results depend on which others run. */
  readonly isCooperative: boolean;
  /** Whether it samples in a way that is right only while a quad is together. */
  readonly samplesInQuads: boolean;
  /** Whether it has an instruction that could be observed. */
  readonly hasEffects: boolean;
}

/** One entry point. */
export abstract class Program {
  readonly library: Library;
  readonly module: Module;
  readonly entry: EntryPoint;
  readonly root: Func;
  abstract readonly traits: Traits;
  readonly pointerGlobals: ReadonlySet<Instruction>;
  readonly liberties: Liberties;
  /** Null for plain IEEE 754. Otherwise runs take the liberties of this mode, as their `Chooser` decides. */
  readonly freedom: FloatMode | null;

  constructor(library: Library, entry: EntryPoint, freedom: FloatMode | null = null) {
    this.library = library;
    this.module = library.module;
    this.entry = entry;
    this.freedom = freedom;
    this.root = this.module.functionOf(entry.function);
    this.pointerGlobals = library.pointerGlobals;
    this.liberties = new Liberties(this.module, freedom ?? "exact");
    this.liberties.enterFrom(entry, library.modesOf(entry));
  }

  get isKernel(): boolean {
    return this.entry.model === ExecutionModel.Kernel;
  }

  /** Whether the stage is dispatched in workgroups. */
  get hasWorkgroups(): boolean {
    return WORKGROUP_STAGES.includes(this.entry.model);
  }

  mode(kind: ExecutionMode): Instruction | undefined {
    return this.library.modesOf(this.entry).find((mode: Instruction): boolean => mode.literal(0) === kind);
  }

  /** How many invocations run together: a workgroup, a patch or a quad. */
  localSize(constants: Constants, dispatch: Dispatch): Triple {
    const patch = this.entry.model === ExecutionModel.TessellationControl && this.mode(ExecutionMode.OutputVertices);
    if (patch) return [patch.literal(1), 1, 1];
    const { workgroupSize } = this.library;
    const declared =
      workgroupSize && this.hasWorkgroups
        ? lanesOf(constants.of(workgroupSize)).map((lane): number => Number(defined(lane, "the workgroup size")))
        : (this.mode(ExecutionMode.LocalSize)?.literals.slice(1) ??
          this.mode(ExecutionMode.LocalSizeId)
            ?.args()
            .slice(1)
            .map((size: Instruction): number => constants.numberOf(size)));
    return (declared as Triple | undefined) ?? dispatch.localSize ?? [this.traits.isCooperative ? 4 : 1, 1, 1];
  }
}
