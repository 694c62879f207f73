import {
  AddressingModel,
  type Annotation,
  bodyOf,
  builderBefore,
  Capability,
  Decoration,
  ExecutionModel,
  ImageOperands,
  type Instruction,
  instructionsOf,
  MemoryAccess,
  MemoryModel,
  type Module,
  Op,
  pointeeOf,
  Scope,
  SpirvError,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { instructionInfo } from "@spirvana/ir/internal";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { dropDecorations } from "../annotations.js";
import { Reach } from "../entry-points.js";
import { refuse } from "../refusal.js";
import { requireVersion } from "../versions.js";
import { addMaskBits, withBits } from "./operands.js";
import { qualifiedBy } from "./qualified.js";
import { publishOutputs, upgradeSynchronization } from "./synchronization.js";

/**
 * Moves a GLSL450 shader to the Vulkan memory model.
 *
 * There `Coherent` and `Volatile` are said of each access and not of the memory, workgroup memory is coherent only if
 * its accesses say so, and what GLSL450 calls the device scope is the queue family's.
 */
export const upgradeMemoryModel: ModulePass = modulePass(
  "upgrade-memory-model",
  (module: Module, context: PassContext): boolean => {
    if (module.memoryModel === MemoryModel.Vulkan) return false;
    if (module.memoryModel !== MemoryModel.GLSL450 || !SHADER_ADDRESSING.includes(module.addressingModel)) {
      context.warn("only a shader's GLSL450 memory model is upgraded, so this module's is unchanged");
      return false;
    }
    const hasAddresses = module.addressingModel !== AddressingModel.Logical;
    if (hasAddresses && module.version < 0x10300 && context.options.targetVersion === undefined) {
      // Compilers write buffer addresses into SPIR-V 1.0 by default, for devices that may take nothing newer.
      throw new SpirvError(
        "invalid",
        "the Vulkan memory model needs SPIR-V 1.3: name a target environment that takes it",
      );
    }
    requireVersion(module, context, "the Vulkan memory model", 0x10300);
    module.memoryModel = MemoryModel.Vulkan;
    module.capabilities.add(Capability.VulkanMemoryModel);
    if (module.version < 0x10500) module.extensions.add("SPV_KHR_vulkan_memory_model");
    new Upgrader(module).run();
    return true;
  },
);

const SHADER_ADDRESSING: readonly AddressingModel[] = [
  AddressingModel.Logical,
  AddressingModel.PhysicalStorageBuffer64,
];

const SHARED_STORAGE: readonly StorageClass[] = [
  StorageClass.Workgroup,
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.PhysicalStorageBuffer,
];

function mayBeCoherent(pointer: Instruction): boolean {
  return SHARED_STORAGE.includes(storageOf(pointer));
}

class Upgrader {
  private readonly module: Module;
  private readonly all: readonly Instruction[];
  private readonly coherent: ReadonlySet<Instruction>;
  private readonly volatile: ReadonlySet<Instruction>;

  constructor(module: Module) {
    this.module = module;
    this.all = instructionsOf(module);
    this.coherent = qualifiedBy(module, this.all, Decoration.Coherent);
    this.volatile = qualifiedBy(module, this.all, Decoration.Volatile);
  }

  run(): void {
    for (const inst of this.all) {
      if (inst.block) this.upgrade(inst);
      dropDecorations(inst, ({ kind }: Annotation) => kind === Decoration.Coherent || kind === Decoration.Volatile);
    }
    const reach = new Reach(this.module);
    for (const entry of this.module.entryPoints) {
      if (entry.model !== ExecutionModel.TessellationControl) continue;
      for (const inst of [...reach.functions(entry)].flatMap(bodyOf)) {
        if (inst.op === Op.ControlBarrier) publishOutputs(inst);
      }
    }
  }

  private upgrade(inst: Instruction): void {
    switch (inst.op) {
      case Op.Load:
      case Op.CooperativeMatrixLoadKHR:
      case Op.CooperativeMatrixLoadNV:
      case Op.CooperativeMatrixLoadTensorNV:
      case Op.CooperativeVectorLoadNV:
        this.qualifyAccess(inst, MemoryAccess.MakePointerVisible);
        break;
      case Op.Store:
      case Op.CooperativeMatrixStoreKHR:
      case Op.CooperativeMatrixStoreNV:
      case Op.CooperativeMatrixStoreTensorNV:
      case Op.CooperativeVectorStoreNV:
        this.qualifyAccess(inst, MemoryAccess.MakePointerAvailable);
        break;
      case Op.ImageRead:
      case Op.ImageSparseRead:
        this.qualifyTexel(inst, ImageOperands.MakeTexelVisible);
        break;
      case Op.ImageWrite:
        this.qualifyTexel(inst, ImageOperands.MakeTexelAvailable);
        break;
      case Op.CopyMemory:
      case Op.CopyMemorySized:
        this.qualifyCopy(inst);
        break;
      case Op.CooperativeVectorMatrixMulNV:
      case Op.CooperativeVectorMatrixMulAddNV:
        if (inst.someArg((value): boolean => this.coherent.has(value) || this.volatile.has(value))) {
          refuse(inst, "reads Coherent or Volatile memory, and has no way to say so under the Vulkan memory model");
        }
        break;
      case Op.GlslModf:
      case Op.GlslFrexp:
        this.splitSecondResult(inst);
        break;
      default:
        upgradeSynchronization(inst, this.volatile);
    }
  }

  private constant(value: number): Instruction {
    return this.module.constants.scalar(this.module.types.int(32, false), value);
  }

  /** The scope at which accesses through a pointer are coherent, if they are. Volatile memory is coherent too. */
  private scopeOf(pointer: Instruction): Scope | undefined {
    if (storageOf(pointer) === StorageClass.Workgroup) return Scope.Workgroup;
    const isCoherent = mayBeCoherent(pointer) && (this.coherent.has(pointer) || this.volatile.has(pointer));
    return isCoherent ? Scope.QueueFamily : undefined;
  }

  private isVolatile(pointer: Instruction): boolean {
    // On an image variable the decoration is about the texels.
    return this.volatile.has(pointer) && storageOf(pointer) !== StorageClass.UniformConstant;
  }

  private isQualified(pointer: Instruction): boolean {
    return this.isVolatile(pointer) || this.scopeOf(pointer) !== undefined;
  }

  /** The bits that an access through a pointer needs, and the scope that they take as an operand. */
  private needsOf(pointer: Instruction, publish: MemoryAccess): [bits: number, scope: Instruction[]] {
    const volatile = this.isVolatile(pointer) ? MemoryAccess.Volatile : 0;
    const scope = this.scopeOf(pointer);
    if (scope === undefined) return [volatile, []];
    return [volatile | publish | MemoryAccess.NonPrivatePointer, [this.constant(scope)]];
  }

  private qualifyAccess(access: Instruction, publish: MemoryAccess): void {
    const [bits, scope] = this.needsOf(access.arg0, publish);
    if (bits === 0) return;
    const maskAt = instructionInfo(access.op)?.operands.findIndex(({ kind }): boolean => kind.name === "MemoryAccess");
    const args = access.args();
    // A cooperative matrix's stride is optional, but not before a mask.
    if (args.length < (maskAt as number)) args.push(this.constant(0));
    access.setArgs(args.toSpliced(maskAt as number, 0, ...scope));
    addMaskBits(access, bits);
  }

  private qualifyTexel(access: Instruction, publish: ImageOperands): void {
    if (this.volatile.has(access.arg0)) addMaskBits(access, ImageOperands.VolatileTexel);
    else if (!this.coherent.has(access.arg0)) return;
    addMaskBits(access, publish | ImageOperands.NonPrivateTexel);
    access.addArg(this.constant(Scope.QueueFamily));
  }

  private qualifyCopy(copy: Instruction): void {
    const [target, source] = [copy.arg0, copy.arg1];
    if (!this.isQualified(target) && !this.isQualified(source)) return;
    const first = copy.literals.slice(0, (copy.literals[0] ?? 0) & MemoryAccess.Aligned ? 2 : 1);
    const second = copy.literals.length > first.length ? copy.literals.slice(first.length) : first;
    if (copy.op === Op.CopyMemorySized) {
      this.qualifySizedCopy(copy, first, second);
      return;
    }
    // Before SPIR-V 1.4 a copy has one mask for both sides, and a private side may not have these bits.
    const type = (pointeeOf(source.valueType) ?? pointeeOf(target.valueType)) as Instruction;
    const load = builderBefore(copy).emitAs(type, Op.Load, [source], second);
    copy.rewrite(Op.Store, [target, load], first);
    this.upgrade(load);
    this.upgrade(copy);
  }

  private qualifySizedCopy(copy: Instruction, forTarget: readonly number[], forSource: readonly number[]): void {
    const [writeBits, writeScope] = this.needsOf(copy.arg0, MemoryAccess.MakePointerAvailable);
    const [readBits, readScope] = this.needsOf(copy.arg1, MemoryAccess.MakePointerVisible);
    // Validation holds both pointers to this bit, whichever mask has it.
    if ((writeBits | readBits) & MemoryAccess.NonPrivatePointer && ![copy.arg0, copy.arg1].every(mayBeCoherent)) {
      refuse(copy, "copies between coherent and private memory, which only a load and a store can do under Vulkan");
    }
    const literals =
      this.module.version >= 0x10400
        ? [...withBits(forTarget, writeBits), ...withBits(forSource, readBits)]
        : withBits(forTarget, writeBits | readBits);
    copy.rewrite(copy.op, [...copy.args(), ...writeScope, ...readScope], literals);
  }

  /** These two store through a pointer, and have no mask to say how. */
  private splitSecondResult(inst: Instruction): void {
    const { module } = this;
    const pointer = inst.arg1;
    if (!this.isQualified(pointer)) return;
    const stored = pointeeOf(pointer.valueType) ?? refuse(inst, "stores through an untyped pointer");
    const pairType = module.intern(Op.TypeStruct, null, [inst.valueType, stored], []);
    const op = inst.op === Op.GlslModf ? Op.GlslModfStruct : Op.GlslFrexpStruct;
    const b = builderBefore(inst);
    const pair = b.emitAs(pairType, op, [inst.arg0]);
    this.upgrade(b.store(pointer, b.extract(pair, [1])));
    inst.rewrite(Op.CompositeExtract, [pair], [0]);
  }
}
