import {
  type Annotation,
  type Block,
  BuiltIn,
  Decoration,
  Dim,
  decorationOf,
  type EntryPoint,
  type Func,
  hasDecoration,
  type Instruction,
  isOp,
  isVariable,
  laneCount,
  type Module,
  Op,
  OpClass,
  type SourceLocation,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import {
  containsType,
  hasSuppliedDecoration,
  isDebugOp,
  isExported,
  isWorkgroupView,
  objectList,
  recordsOf,
  setBaseOfImport,
  setBaseOfOp,
  surviving,
  wordsToString,
} from "@spirvana/ir/internal";
import type { PassOptions } from "../../runner/options.js";
import { type ModulePass, modulePass } from "../../runner/pass.js";

/** The globals that may go if they are unused. */
type GlobalKind = "all" | "constants" | "variables";

/**
 * Removes the types, constants, variables and imports that nothing refers to.
 *
 * What the pipeline can see stays even so: outputs, inputs that turn on sample shading, ray payloads, the workgroup
 * size, exports, and whatever the options preserve.
 */
export const deadGlobals: ModulePass = remover("all");

/** The part of `deadGlobals` that is about constants. */
export const deadConstants: ModulePass = remover("constants");

/** The part of `deadGlobals` that is about variables. */
export const deadVariables: ModulePass = remover("variables");

function remover(kind: GlobalKind): ModulePass {
  return modulePass("dead-globals", (module, { options }): boolean => {
    const marker = new Marker(module);
    const listed = new Set(
      options.preserveInterface ? module.entryPoints.flatMap((entry): Instruction[] => entry.interface) : [],
    );
    const globals = module.globals.filter((inst: Instruction): boolean => !inst.removed);
    for (let i = 0; i < globals.length; i++) {
      const inst = globals[i] as Instruction;
      if (inst.op === Op.TypeForwardPointer) continue;
      if (!isOfKind(inst, kind) || isPinned(inst, options) || listed.has(inst)) marker.visit(inst);
    }
    marker.visitCode();
    const isLive = (inst: Instruction): boolean => marker.has(inst.op === Op.TypeForwardPointer ? inst.arg0 : inst);
    const imports = module.imports.filter(
      (inst): boolean => kind !== "all" || marker.has(inst) || marker.needsImport(inst),
    );
    for (let i = 0; i < globals.length; i++) {
      const inst = globals[i] as Instruction;
      if (!isLive(inst)) inst.remove();
    }
    module.globals = globals.filter((inst: Instruction): boolean => !inst.removed);
    const changed = module.globals.length !== globals.length || imports.length !== module.imports.length;
    module.imports = imports;
    for (let i = 0; i < module.entryPoints.length; i++) {
      const entry = module.entryPoints[i] as EntryPoint;
      entry.interface = entry.interface.filter(({ removed }): boolean => !removed);
    }
    return changed;
  });
}

function isOfKind(inst: Instruction, kind: GlobalKind): boolean {
  if (isVariable(inst)) return kind !== "constants";
  if (isOp(inst.op, OpClass.Constant) || inst.op === Op.Undef) return kind !== "variables";
  return isOp(inst.op, OpClass.Type) && kind === "all";
}

function isPinned(inst: Instruction, options: PassOptions): boolean {
  if (hasSuppliedDecoration(inst)) return true;
  if (!isVariable(inst)) {
    if (inst.decorations.length === 0) return false;
    if (hasDecoration(inst, Decoration.SpecId)) return options.preserveSpecConstants === true;
    return hasDecoration(inst, Decoration.BuiltIn);
  }
  if (isExported(inst)) return true;
  switch (storageOf(inst)) {
    case StorageClass.Input: {
      const builtIn = decorationOf(inst, Decoration.BuiltIn)?.literals[0];
      if (builtIn === BuiltIn.SampleId || builtIn === BuiltIn.SamplePosition) return true;
      const isPerSample = ({ decorations }: Instruction): boolean =>
        decorations.some(({ kind }): boolean => kind === Decoration.Sample);
      return isPerSample(inst) || (inst.op === Op.Variable && containsType(inst.valueType.arg0, isPerSample));
    }
    case StorageClass.UniformConstant:
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.AtomicCounter:
      return options.preserveBindings === true && hasDecoration(inst, Decoration.Binding);
    case StorageClass.Workgroup:
      // Its initializer clears what the other views read.
      return isWorkgroupView(inst) && inst.argCount > (inst.op === Op.Variable ? 0 : 1);
    case StorageClass.PushConstant:
    case StorageClass.Private:
    case StorageClass.ShaderRecordBufferKHR:
      return false;
    default:
      return true;
  }
}

class Marker {
  private readonly module: Module;
  private readonly isLiveById: Uint8Array;
  private readonly layeredCoordinates = new Set<Instruction>();
  private readonly pending: Instruction[] = objectList();
  private readonly usedSets = new Set<number>();
  private location: SourceLocation | null = null;

  constructor(module: Module) {
    this.module = module;
    this.isLiveById = new Uint8Array(module.idBound);
  }

  has(inst: Instruction): boolean {
    return this.isLiveById[inst.id] === 1;
  }

  /** A set that the grammar lacks is an argument of its instructions, and may mean something by being there. */
  needsImport({ literals }: Instruction): boolean {
    const base = setBaseOfImport(wordsToString(literals));
    return base === undefined || this.usedSets.has(base);
  }

  visitCode(): void {
    const { module } = this;
    for (const inst of module.modes.concat(module.trailer)) if (!inst.removed) this.visit(inst);
    const { functions } = module;
    for (let i = 0; i < functions.length; i++) {
      const fn = functions[i] as Func;
      this.visit(fn.definition);
      for (let j = 0; j < fn.parameters.length; j++) this.visit(fn.parameters[j] as Instruction);
      const { blocks } = fn;
      for (let j = 0; j < blocks.length; j++) {
        const block = blocks[j] as Block;
        for (let inst = block.first; inst; inst = inst.next) this.scan(inst);
      }
    }
    for (let inst = this.pending.pop(); inst !== undefined; inst = this.pending.pop()) this.scan(inst);
  }

  visit(inst: Instruction): void {
    if (inst.block !== null || (inst.id !== 0 && this.has(inst))) return;
    this.isLiveById[inst.id] = 1;
    this.pending.push(inst);
  }

  private scan(inst: Instruction): void {
    if (inst.type !== null) this.visit(inst.type);
    if (inst.op >= Op.GlslRound) this.usedSets.add(setBaseOfOp(inst.op));
    if (isDebugOp(inst.op)) this.scanDebugOperands(inst);
    else for (let i = 0; i < inst.argCount; i++) this.visit(inst.arg(i));
    if (isOp(inst.op, OpClass.ReadsTexels) || inst.op === Op.ImageWrite) this.scanCoordinate(inst);
    if (inst.decorations.length !== 0) this.scanDecorations(inst);
    if (inst.records !== null || inst.location !== null) this.scanDebugInformation(inst);
  }

  /** naga splits the layer off an integer coordinate, and panics unless the type of the rest is declared. */
  private scanCoordinate(access: Instruction): void {
    const [image, coordinate] = [access.arg0.valueType, access.arg1.valueType];
    if (image.op !== Op.TypeImage || image.literal(0) !== Dim.Dim2D || laneCount(coordinate) < 3) return;
    if (this.layeredCoordinates.has(coordinate)) return;
    this.layeredCoordinates.add(coordinate);
    for (const type of coordinate.arg0.users()) {
      if (type.op === Op.TypeVector && laneCount(type) === 2) this.visit(type);
    }
  }

  private scanDecorations({ decorations }: Instruction): void {
    for (let j = 0; j < decorations.length; j++) {
      const { ids } = decorations[j] as Annotation;
      for (let i = 0; i < ids.length; i++) this.visit(ids[i] as Instruction);
    }
  }

  private scanDebugInformation(inst: Instruction): void {
    if (inst.records !== null) for (const record of recordsOf(inst)) this.scan(record);
    const { location } = inst;
    if (location === null || location === this.location) return;
    this.location = location;
    if (location.scope !== null) this.visit(location.scope);
    if (location.debugLine !== null) this.visit(location.debugLine);
  }

  /** Debug information keeps the constants that spell its numbers, but no variable. */
  private scanDebugOperands(inst: Instruction): void {
    for (let i = 0; i < inst.argCount; i++) {
      const value = surviving(inst.arg(i));
      if (value !== null && !isVariable(value)) this.visit(value);
    }
  }
}
