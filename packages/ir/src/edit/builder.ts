import { Decoration, Op } from "../grammar/generated/enums.js";
import { hasDecoration } from "../module/annotations.js";
import type { Block } from "../module/block.js";
import type { Func } from "../module/function.js";
import type { Instruction } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import type { Module } from "../module/module.js";
import { IllTypedEdit } from "../module/signatures/edits.js";
import { laneCount, scalarOf } from "../module/types.js";
import { product, type Variants, variantFor } from "./arithmetic.js";
import { splitBlock } from "./blocks.js";
import { branchTo, terminate } from "./edges.js";
import { carryExactly, inheritIdentity, inheritManner } from "./inherit.js";
import { isValue, type Operand, valuesFor } from "./operands.js";

/**
 * Makes instructions just before an anchor, at its place in the source. Result types follow from the operands, numbers
 * become constants, and an instruction that does not fit its opcode's signature throws an `IllTypedEdit`.
 */
export class Builder {
  readonly module: Module;
  readonly fn: Func;
  protected readonly anchor: Instruction;

  constructor(anchor: Instruction) {
    if (anchor.block === null) throw new IllTypedEdit(`%${anchor.id} is in no block, so nothing can go before it`);
    this.fn = anchor.block.fn;
    this.module = this.fn.module;
    this.anchor = anchor;
  }

  /** Any instruction whose operands decide its result type. */
  emit(op: Op, args: readonly Operand[] = NONE, literals: readonly number[] = NONE): Instruction {
    return this.make(null, op, args, literals);
  }

  /** One whose operands do not, such as a conversion. */
  emitAs(type: Instruction, op: Op, args: readonly Operand[], literals: readonly number[] = NONE): Instruction {
    return this.make(type, op, args, literals);
  }

  add(left: Operand, right: Operand): Instruction {
    return this.operator([Op.FAdd, Op.IAdd, Op.IAdd], left, right);
  }

  sub(left: Operand, right: Operand): Instruction {
    return this.operator([Op.FSub, Op.ISub, Op.ISub], left, right);
  }

  /** As GLSL's `*`, which also scales vectors and multiplies matrices. */
  mul(left: Operand, right: Operand): Instruction {
    return this.emit(...product(left, right));
  }

  div(left: Operand, right: Operand): Instruction {
    return this.operator([Op.FDiv, Op.SDiv, Op.UDiv], left, right);
  }

  lessThan(left: Operand, right: Operand): Instruction {
    return this.operator([Op.FOrdLessThan, Op.SLessThan, Op.ULessThan], left, right);
  }

  dot(left: Operand, right: Operand): Instruction {
    return this.emit(Op.Dot, [left, right]);
  }

  /** A pointer to a part of what `base` points at. */
  chain(base: Instruction, ...indices: Operand[]): Instruction {
    return this.emit(Op.AccessChain, [base, ...indices]);
  }

  load(pointer: Instruction): Instruction {
    return this.carrier(this.emit(Op.Load, [pointer]));
  }

  store(pointer: Instruction, value: Operand): Instruction {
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

  construct(type: Instruction, parts: readonly Operand[]): Instruction {
    return this.carrier(this.emitAs(type, Op.CompositeConstruct, parts));
  }

  /** Lanes of a vector by their letters, as in `"xy"` or `"bgra"`. */
  swizzle(vector: Instruction, letters: string): Instruction {
    const lanes = [...letters].map((letter: string): number => "xyzwrgba".indexOf(letter) % 4);
    if (lanes.length === 0 || lanes.some((lane): boolean => lane < 0 || lane >= laneCount(vector.valueType))) {
      throw new IllTypedEdit(`"${letters}" does not name lanes of %${vector.id}`);
    }
    if (lanes.length === 1) return this.extract(vector, lanes);
    const type = this.module.types.vector(scalarOf(vector.valueType), lanes.length);
    return this.carrier(this.emitAs(type, Op.VectorShuffle, [vector, vector], lanes));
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

  select(condition: Instruction, ifTrue: Operand, ifFalse: Operand): Instruction {
    const [first, second] = valuesFor(this.module, Op.Select, null, [condition, ifTrue, ifFalse]).slice(1) as [
      Instruction,
      Instruction,
    ];
    return this.carrier(this.emit(Op.Select, [this.conditionFor(first.valueType, condition), first, second]));
  }

  /** A condition in the form that a select of this type needs: before SPIR-V 1.4, one for each lane. */
  conditionFor(type: Instruction, condition: Instruction): Instruction {
    if (this.module.version >= 0x10400 || condition.valueType.op !== Op.TypeBool) return condition;
    return this.vector(new Array<Instruction>(laneCount(type)).fill(condition));
  }

  /** What `body` builds runs only if `condition` holds. It splits the anchor's block. */
  when(condition: Instruction, body: (builder: Builder) => void): void {
    const { anchor } = this;
    // A loop's header cannot head a selection too.
    if ((anchor.block as Block).continueTarget !== null) splitBlock(anchor);
    const head = anchor.block as Block;
    const rest = splitBlock(anchor);
    const arm = this.fn.addBlock();
    branchTo(arm, rest);
    arm.terminator.location = anchor.location;
    terminate(head, Op.BranchConditional, [condition], [arm, rest]);
    head.setMerge(rest);
    body(new Builder(arm.terminator));
  }

  protected make(type: Instruction | null, op: Op, args: readonly Operand[], literals: readonly number[]): Instruction {
    return this.module.emit(this.anchor, op, type, valuesFor(this.module, op, type, args), literals);
  }

  private operator(variants: Variants, left: Operand, right: Operand): Instruction {
    return this.emit(variantFor(variants, left, right), [left, right]);
  }

  private carrier(inst: Instruction): Instruction {
    return carryExactly(this.module, inst);
  }
}

/** A builder whose instructions also take over the anchor's precision, `NoContraction` and fast-math flags. */
export class Replacer extends Builder {
  private readonly firstId: number = this.module.idBound;

  /** Puts `value` in the anchor's place, with its name and decorations. */
  replace(value: Operand): void {
    const { anchor } = this;
    let result = isValue(value) ? value : this.module.constants.of(anchor.valueType, value);
    // An older value has other users, which must not gain the decoration.
    const isOwn = (): boolean => result.block !== null && result.id >= this.firstId;
    if (!isOwn() && result.block !== null && hasDecoration(anchor, Decoration.NonUniform)) result = this.copy(result);
    if (isOwn()) inheritIdentity(result, anchor);
    anchor.replaceWith(result);
  }

  protected override make(
    type: Instruction | null,
    op: Op,
    args: readonly Operand[],
    literals: readonly number[],
  ): Instruction {
    const inst = super.make(type, op, args, literals);
    inheritManner(inst, this.anchor);
    return inst;
  }
}

/** A builder whose instructions go just before `anchor`. */
export function builderBefore(anchor: Instruction): Builder {
  return new Builder(anchor);
}

/** A builder for what is to compute the value of `original` in its place. */
export function builderReplacing(original: Instruction): Replacer {
  return new Replacer(original);
}
