import {
  Capability,
  Decoration,
  type ExecutionModel,
  MemoryAccess,
  Op,
  StorageClass,
} from "../grammar/generated/enums.js";
import { type Annotation, hasDecoration } from "../module/annotations.js";
import { type Instruction, isVariable } from "../module/instruction.js";
import type { Module } from "../module/module.js";
import { isPointerType, pointeeOf } from "../module/types.js";
import { OpClass } from "../opcodes/classes.js";
import { Effect } from "../opcodes/effect.js";
import { SHARED_ACCESS, SHARED_TEXEL } from "../opcodes/operands.js";
import { EFFECTS, isOp, rowOfOp } from "../opcodes/table.js";
import { stagesThatChange } from "./changing-inputs.js";
import { baseOf, handleOf, rootOf, storageOf } from "./pointers.js";

/** The bits of the opcodes that access memory. A texture read counts, since its operands can make it volatile. */
const ACCESSES: number = Effect.Reads | Effect.Writes | OpClass.HasTexelMask;

/**
 * The effects of instructions in one module: the table's, refined by operands and decorations. A load of memory that
 * never changes loses `Reads`, and an access to volatile or coherent memory gains `Ordered`.
 */
export class Effects {
  /** Types that are or hold a struct with a volatile or coherent member. */
  private readonly volatileTypes = new Set<Instruction>();
  /** The storage classes in which a pointer of unknown origin may lead to volatile or coherent memory. */
  private readonly volatileStorage = new Set<StorageClass>();
  /** Types that are or hold a `BufferBlock`: the old spelling of a storage buffer. */
  private readonly bufferBlocks = new Set<Instruction>();
  /** Whether no type and no global variable is volatile or coherent, as in nearly every module. */
  private readonly hasNoneVolatile: boolean;
  /** The module's stages, or null in a library, whose code may come to run in any. */
  private readonly stages: ReadonlySet<ExecutionModel> | null;

  constructor(module: Module) {
    for (let i = 0; i < module.globals.length; i++) {
      const inst = module.globals[i] as Instruction;
      if (isVariable(inst)) {
        if (this.isVolatileObject(inst)) this.volatileStorage.add(storageOf(inst));
      } else if (inst.op === Op.TypeStruct || inst.op === Op.TypeArray || inst.op === Op.TypeRuntimeArray) {
        if (hasVolatileMark(inst) || holds(inst, this.volatileTypes)) this.volatileTypes.add(inst);
        if (hasDecoration(inst, Decoration.BufferBlock) || holds(inst, this.bufferBlocks)) this.bufferBlocks.add(inst);
      }
    }
    this.hasNoneVolatile = this.volatileTypes.size === 0 && this.volatileStorage.size === 0;
    const models = module.entryPoints.map(({ model }): ExecutionModel => model);
    this.stages = module.capabilities.has(Capability.Linkage) ? null : new Set(models);
  }

  of(inst: Instruction): Effect {
    const row = rowOfOp(inst.op);
    const effects: Effect = row & EFFECTS;
    if ((row & ACCESSES) === 0) {
      if (inst.decorations.length !== 0 && hasNoWrapMark(inst)) return effects | Effect.MayTrap;
      return isCooperative(inst) && !(effects & Effect.Unique) ? effects | Effect.Subgroup : effects;
    }
    if (effects & Effect.Ordered) return effects;
    if (this.isSynchronized(inst)) return effects | Effect.Ordered | (effects & Effect.Writes ? 0 : Effect.Reads);
    return inst.op === Op.Load && this.isReadOnly(inst.arg0) ? Effect.MayTrap : effects;
  }

  /** Whether the instruction matters even if its result is unused. */
  isObservable(inst: Instruction): boolean {
    const row = rowOfOp(inst.op);
    if (row & (Effect.Writes | Effect.Ordered)) return true;
    return (row & ACCESSES) !== 0 && this.isSynchronized(inst);
  }

  /** Whether what `pointer` points at stays the same while an invocation runs. */
  isReadOnly(pointer: Instruction): boolean {
    switch (storageOf(pointer)) {
      case StorageClass.UniformConstant:
      case StorageClass.PushConstant:
      case StorageClass.ShaderRecordBufferKHR:
        return true;
      case StorageClass.Input: {
        const root = rootOf(pointer);
        return isVariable(root) && !this.mayRunAs(stagesThatChange(root));
      }
      case StorageClass.Uniform: {
        const root = rootOf(pointer);
        return root.op === Op.Variable && !this.bufferBlocks.has(root.valueType.arg0);
      }
      default:
        return false;
    }
  }

  /** Whether an access to memory is volatile or coherent. */
  isSynchronized(inst: Instruction): boolean {
    const { op, literals } = inst;
    const mask = literals.length === 0 ? 0 : (literals[0] as number);
    if (op === Op.Load || op === Op.Store) return (mask & SHARED_ACCESS) !== 0 || this.isVolatile(inst.arg0);
    return this.isOtherSynchronized(inst, mask);
  }

  private mayRunAs(stages: readonly ExecutionModel[]): boolean {
    return stages.some((stage): boolean => this.stages?.has(stage) ?? true);
  }

  private isOtherSynchronized(inst: Instruction, mask: number): boolean {
    if (isOp(inst.op, OpClass.HasTexelMask)) return (mask & SHARED_TEXEL) !== 0 || this.isVolatileImage(inst);
    if (inst.op === Op.CopyMemory || inst.op === Op.CopyMemorySized) {
      const secondMask = inst.literals[mask & MemoryAccess.Aligned ? 2 : 1] ?? 0;
      if ((mask | secondMask) & SHARED_ACCESS) return true;
    }
    return inst.someArg((value): boolean => value.type !== null && isPointerType(value.type) && this.isVolatile(value));
  }

  private isVolatileImage(access: Instruction): boolean {
    const image = handleOf(access.arg0);
    if (image.op === Op.Load) return this.isVolatile(image.arg0);
    return this.volatileStorage.has(StorageClass.UniformConstant) || hasVolatileMark(image);
  }

  /** One volatile member makes its whole block count as volatile: compilers mark all members or none. */
  private isVolatile(pointer: Instruction): boolean {
    const root = rootOf(pointer);
    if (this.hasNoneVolatile) return root.decorations.length !== 0 && hasVolatileMark(root);
    if (this.isVolatileObject(root)) return true;
    if (this.volatileTypes.size !== 0 && pointer !== root && this.indexesVolatileType(pointer)) return true;
    if (isVariable(root)) return false;
    return this.volatileStorage.has(storageOf(pointer)) || (this.volatileTypes.size !== 0 && root.block === null);
  }

  /** An untyped chain names the type that it indexes, which its base's type does not tell. */
  private indexesVolatileType(pointer: Instruction): boolean {
    for (
      let link: Instruction | null = pointer;
      link !== null && pointeeOf(link.valueType) === null;
      link = baseOf(link)
    ) {
      if (link.argCount !== 0 && this.volatileTypes.has(link.arg0)) return true;
    }
    return false;
  }

  private isVolatileObject(root: Instruction): boolean {
    if (hasVolatileMark(root)) return true;
    if (this.volatileTypes.size === 0) return false;
    const pointee = root.op === Op.UntypedVariableKHR ? root.optionalArg(0) : pointeeOf(root.valueType);
    return !!pointee && this.volatileTypes.has(pointee);
  }
}

function holds(type: Instruction, parts: ReadonlySet<Instruction>): boolean {
  return parts.size !== 0 && type.someArg((part): boolean => parts.has(part));
}

function hasVolatileMark({ decorations }: Instruction): boolean {
  for (let i = 0; i < decorations.length; i++) {
    const { kind } = decorations[i] as Annotation;
    if (kind === Decoration.Volatile || kind === Decoration.Coherent) return true;
  }
  return false;
}

function hasNoWrapMark(inst: Instruction): boolean {
  return hasDecoration(inst, Decoration.NoSignedWrap) || hasDecoration(inst, Decoration.NoUnsignedWrap);
}

/** Ordinary opcodes on a cooperative matrix are carried out by the invocations together. */
function isCooperative({ type }: Instruction): boolean {
  return type !== null && (type.op === Op.TypeCooperativeMatrixKHR || type.op === Op.TypeCooperativeMatrixNV);
}
