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
import { isCooperativeMatrix } from "../values/scalar-type.js";
import { Constants, findPointerGlobals } from "./constants.js";
import { keyOf, sourceNameOf } from "./keys.js";

const WORKGROUP_STAGES: readonly ExecutionModel[] = [
  ExecutionModel.GLCompute,
  ExecutionModel.Kernel,
  ExecutionModel.TaskEXT,
  ExecutionModel.TaskNV,
  ExecutionModel.MeshEXT,
  ExecutionModel.MeshNV,
];

/** How a global variable is known outside the module. Either may be empty. */
export interface Identity {
  readonly key: string;
  readonly name: string;
}

/** Values by `SpecId`. */
export type Specialization = ReadonlyMap<number, Scalar>;

const DEFAULTS: Specialization = new Map();

/** Unless the inputs give another. */
export const SUBGROUP_SIZE: number = 32;

/** What the programs of one module share, so that a module of many entry points is searched only once. */
export class Library {
  readonly module: Module;
  readonly pointerGlobals: ReadonlySet<Instruction>;
  readonly variables: readonly Instruction[];
  /** The constant that overrides every entry point's workgroup size. */
  readonly workgroupSize: Instruction | undefined;
  readonly hasCooperativeMatrices: boolean;
  private readonly modes = new Map<Instruction, Instruction[]>();
  private readonly identities = new Map<Instruction, Identity>();
  private readonly specializations = new WeakMap<Specialization, Map<number, Constants>>();
  /** The types whose size a specialization constant may decide. */
  private readonly specializedTypes: readonly Instruction[];

  constructor(module: Module) {
    this.module = module;
    this.pointerGlobals = findPointerGlobals(module);
    this.variables = [...this.pointerGlobals].filter(isVariable);
    this.specializedTypes = module.globals.filter(
      (type: Instruction): boolean =>
        !type.removed && (isCooperativeMatrix(type) || (type.op === Op.TypeArray && type.arg1.op !== Op.Constant)),
    );
    this.hasCooperativeMatrices = this.specializedTypes.some(isCooperativeMatrix);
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
  identityOf(variable: Instruction): Identity {
    let identity = this.identities.get(variable);
    if (!identity) {
      identity = { key: keyOf(variable) ?? "", name: sourceNameOf(variable) };
      this.identities.set(variable, identity);
    }
    return identity;
  }

  modesOf(entry: EntryPoint): readonly Instruction[] {
    return this.modes.get(entry.function) ?? [];
  }

  constants(given: Specialization = DEFAULTS, subgroupSize: number = SUBGROUP_SIZE): Constants {
    const specialization = given.size === 0 ? DEFAULTS : given;
    const size = this.hasCooperativeMatrices ? subgroupSize : SUBGROUP_SIZE;
    const bySize = this.specializations.get(specialization) ?? new Map<number, Constants>();
    const constants = bySize.get(size) ?? new Constants(this.module, this.pointerGlobals, specialization, size);
    this.specializations.set(specialization, bySize.set(size, constants));
    return constants;
  }

  /** Throws a `Fault` if these constants give any type, used or not, a size that it cannot have. */
  requireValidTypes(specialization: Specialization): void {
    for (const type of this.specializedTypes) {
      const { layouts } = this.constants(specialization);
      if (type.op === Op.TypeArray) layouts.lengthOf(type);
      else layouts.shapeOf(type);
    }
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
  /** Whether it asks how long a runtime array is. */
  readonly asksLengths: boolean;
  readonly readsTexels: boolean;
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
  /** For each local variable that has been asked about, whether it needs no memory. */
  readonly localsInRegisters = new Map<Instruction, boolean>();
  /** Set before the first run, it gives every local memory, where an observer can follow it. */
  showsLocals: boolean = false;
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

  /** Whether invocations that run together share memory: the stages with workgroups, and a patch's control points. */
  get sharesMemory(): boolean {
    return this.hasWorkgroups || this.entry.model === ExecutionModel.TessellationControl;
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
