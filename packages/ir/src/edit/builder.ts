import { Capability, Decoration, FPFastMathMode, Op } from "../grammar/generated/enums.js";
import { decorate } from "../module/annotations.js";
import type { Block } from "../module/block.js";
import type { Instruction } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import type { Module } from "../module/module.js";
import { containsType, laneCount } from "../module/types.js";

/**
 * Makes instructions just before an anchor, at its place in the source. Result types follow from the operands, and an
 * instruction that does not fit its opcode's signature throws an `IllTypedEdit`.
 */
export class Builder {
  private readonly module: Module;
  private readonly anchor: Instruction;

  constructor(anchor: Instruction) {
    this.module = (anchor.block as Block).fn.module;
    this.anchor = anchor;
  }

  /** Any instruction whose operands decide its result type. */
  emit(op: Op, args: readonly Instruction[], literals: readonly number[] = NONE): Instruction {
    return this.module.emit(this.anchor, op, null, args, literals);
  }

  /** One whose operands do not, such as a conversion. */
  emitAs(type: Instruction, op: Op, args: readonly Instruction[], literals: readonly number[] = NONE): Instruction {
    return this.module.emit(this.anchor, op, type, args, literals);
  }

  load(pointer: Instruction): Instruction {
    return this.carrier(this.emit(Op.Load, [pointer]));
  }

  store(pointer: Instruction, value: Instruction): Instruction {
    return this.emit(Op.Store, [pointer, value]);
  }

  copy(value: Instruction): Instruction {
    return this.carrier(this.emit(Op.CopyObject, [value]));
  }

  /** The part of `whole` at the end of `path`, which is `whole` itself if that is empty. */
  extract(whole: Instruction, path: readonly number[]): Instruction {
    return path.length === 0 ? whole : this.carrier(this.emit(Op.CompositeExtract, [whole], path));
  }

  /** `whole` with `part` at the end of `path`, which is `part` itself if that is empty. */
  insert(part: Instruction, whole: Instruction, path: readonly number[]): Instruction {
    return path.length === 0 ? part : this.carrier(this.emit(Op.CompositeInsert, [part, whole], path));
  }

  construct(type: Instruction, parts: readonly Instruction[]): Instruction {
    return this.carrier(this.emitAs(type, Op.CompositeConstruct, parts));
  }

  /** A vector of these scalars, or the scalar if there is one. */
  vector(lanes: readonly Instruction[]): Instruction {
    const first = lanes[0] as Instruction;
    return lanes.length === 1 ? first : this.construct(this.module.types.vector(first.valueType, lanes.length), lanes);
  }

  /** `value` as a type with the same members, which may differ in layout. */
  copyAs(type: Instruction, value: Instruction): Instruction {
    return value.type === type ? value : this.carrier(this.emitAs(type, Op.CopyLogical, [value]));
  }

  select(condition: Instruction, ifTrue: Instruction, ifFalse: Instruction): Instruction {
    return this.carrier(this.emit(Op.Select, [this.conditionFor(ifTrue.valueType, condition), ifTrue, ifFalse]));
  }

  /** A condition in the form that a select of this type needs: before SPIR-V 1.4, one for each lane. */
  conditionFor(type: Instruction, condition: Instruction): Instruction {
    if (this.module.version >= 0x10400 || condition.valueType.op !== Op.TypeBool) return condition;
    return this.vector(new Array<Instruction>(laneCount(type)).fill(condition));
  }

  private carrier(inst: Instruction): Instruction {
    return carryExactly(this.module, inst);
  }
}

/** A builder whose instructions go just before `anchor`. */
export function builderBefore(anchor: Instruction): Builder {
  return new Builder(anchor);
}

/**
 * Makes a new instruction that only carries values do so whatever they are. Where single instructions can forbid fast
 * math, one that says nothing gets the default liberties, and would turn a NaN that they kept into poison.
 */
export function carryExactly(module: Module, inst: Instruction): Instruction {
  if (!module.capabilities.has(Capability.FloatControls2)) return inst;
  if (containsType(inst.valueType, ({ op }: Instruction): boolean => op === Op.TypeFloat)) {
    decorate(inst, Decoration.FPFastMathMode, [FPFastMathMode.None]);
  }
  return inst;
}
