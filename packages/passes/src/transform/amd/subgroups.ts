// SPV_AMD_shader_ballot, with the core group instructions that it brings to Vulkan.
import {
  type Builder,
  Capability,
  constantIndex,
  GroupOperation,
  type Instruction,
  type Module,
  Op,
  Scope,
  widthOf,
} from "@spirvana/ir";
import { refuse } from "../refusal.js";
import type { Translation } from "./arithmetic.js";

/** Builds operations on the subgroup, and declares the capabilities that they need. */
class Subgroup {
  private readonly builder: Builder;
  private readonly module: Module;
  private readonly uint: Instruction;
  private readonly ballotType: Instruction;

  constructor(builder: Builder, module: Module) {
    this.builder = builder;
    this.module = module;
    this.uint = module.types.int(32, false);
    this.ballotType = module.types.vector(this.uint, 4);
  }

  constant(value: number): Instruction {
    return this.module.constants.scalar(this.uint, value);
  }

  compute(op: Op, left: Instruction, right: Instruction | number): Instruction {
    return this.builder.emitAs(this.uint, op, [left, typeof right === "number" ? this.constant(right) : right]);
  }

  /** How many bits of a mask, given as its low words, belong to invocations before this one. */
  countBelow(words: readonly Instruction[]): Instruction {
    const padded = [0, 1, 2, 3].map((at: number): Instruction => words[at] ?? this.constant(0));
    return this.scan(this.builder.construct(this.ballotType, padded));
  }

  /** Unlike the built-in, this needs no variable, whose decorations would depend on the stage. */
  ownIndex(): Instruction {
    return this.scan(this.module.constants.splat(this.ballotType, this.constant(0xffffffff)));
  }

  /** What the invocation at `index` has for `value`, or zero if it is inactive or the subgroup is too small. */
  read(value: Instruction, index: Instruction): Instruction {
    const { builder, module } = this;
    const active = this.ballot(this.ballotType, Op.GroupNonUniformBallot, module.constants.bool(true), []);
    const word = this.compute(Op.VectorExtractDynamic, active, this.compute(Op.ShiftRightLogical, index, 5));
    const shifted = this.compute(Op.ShiftRightLogical, word, this.compute(Op.BitwiseAnd, index, 31));
    const isActive = builder.emit(Op.INotEqual, [this.compute(Op.BitwiseAnd, shifted, 1), this.constant(0)]);
    module.capabilities.add(Capability.GroupNonUniformShuffle);
    const read = builder.emitAs(value.valueType, Op.GroupNonUniformShuffle, [this.scope(), value, index]);
    return builder.select(isActive, read, module.constants.zero(value.valueType));
  }

  private scope(): Instruction {
    return this.constant(Scope.Subgroup);
  }

  private scan(mask: Instruction): Instruction {
    return this.ballot(this.uint, Op.GroupNonUniformBallotBitCount, mask, [GroupOperation.ExclusiveScan]);
  }

  private ballot(type: Instruction, op: Op, value: Instruction, literals: readonly number[]): Instruction {
    this.module.capabilities.add(Capability.GroupNonUniformBallot);
    return this.builder.emitAs(type, op, [this.scope(), value], literals);
  }
}

function swizzle({ arg0: data, arg1: offsets }: Instruction, builder: Builder, module: Module): Instruction {
  const group = new Subgroup(builder, module);
  const own = group.ownIndex();
  const offset = builder.emit(Op.VectorExtractDynamic, [offsets, group.compute(Op.BitwiseAnd, own, 3)]);
  return group.read(data, group.compute(Op.IAdd, group.compute(Op.BitwiseAnd, own, ~3), offset));
}

/** The masks work on the low five bits, so each run of 32 invocations keeps to itself. */
function swizzleMasked({ arg0: data, arg1: masks }: Instruction, builder: Builder, module: Module): Instruction {
  const group = new Subgroup(builder, module);
  const mask = (lane: number): Instruction => builder.extract(masks, [lane]);
  const kept = group.compute(Op.BitwiseAnd, group.ownIndex(), group.compute(Op.BitwiseOr, mask(0), ~31));
  return group.read(data, group.compute(Op.BitwiseXor, group.compute(Op.BitwiseOr, kept, mask(1)), mask(2)));
}

function writeInvocation(inst: Instruction, builder: Builder, module: Module): Instruction {
  const isChosen = builder.emit(Op.IEqual, [new Subgroup(builder, module).ownIndex(), inst.arg(2)]);
  return builder.select(isChosen, inst.arg1, inst.arg0);
}

/** Compilers write the mask and the result as either 32 or 64 bits. */
function countMaskBelow({ arg0: mask, valueType: type }: Instruction, builder: Builder, module: Module): Instruction {
  const uint = module.types.int(32, false);
  const isWide = widthOf(mask.valueType) === 64;
  const bitsType = module.types.vector(uint, isWide ? 2 : 1);
  const bits = mask.type === bitsType ? mask : builder.emitAs(bitsType, Op.Bitcast, [mask]);
  const words = isWide ? [builder.extract(bits, [0]), builder.extract(bits, [1])] : [bits];
  const count = new Subgroup(builder, module).countBelow(words);
  return type === uint ? count : builder.emitAs(type, widthOf(type) === 32 ? Op.Bitcast : Op.SConvert, [count]);
}

/** The instruction has the same operands as its counterpart. */
function counterpart(op: Op, capability: Capability = Capability.GroupNonUniformArithmetic): Translation {
  return (inst: Instruction, builder: Builder, module: Module): Instruction => {
    if (constantIndex(inst.arg0) !== Scope.Subgroup)
      refuse(inst, "works on more than a subgroup, which nothing else can");
    module.capabilities.add(capability);
    return builder.emitAs(inst.valueType, op, inst.args(), inst.literals);
  };
}

/** Each of Khronos's reductions, AMD's, and the core one for uniform control flow. */
const REDUCTIONS: readonly (readonly [Op, Op, Op])[] = [
  [Op.GroupNonUniformIAdd, Op.GroupIAddNonUniformAMD, Op.GroupIAdd],
  [Op.GroupNonUniformFAdd, Op.GroupFAddNonUniformAMD, Op.GroupFAdd],
  [Op.GroupNonUniformFMin, Op.GroupFMinNonUniformAMD, Op.GroupFMin],
  [Op.GroupNonUniformUMin, Op.GroupUMinNonUniformAMD, Op.GroupUMin],
  [Op.GroupNonUniformSMin, Op.GroupSMinNonUniformAMD, Op.GroupSMin],
  [Op.GroupNonUniformFMax, Op.GroupFMaxNonUniformAMD, Op.GroupFMax],
  [Op.GroupNonUniformUMax, Op.GroupUMaxNonUniformAMD, Op.GroupUMax],
  [Op.GroupNonUniformSMax, Op.GroupSMaxNonUniformAMD, Op.GroupSMax],
];

export const SUBGROUPS: ReadonlyMap<Op, Translation> = new Map([
  [Op.SwizzleInvocationsAMD, swizzle],
  [Op.SwizzleInvocationsMaskedAMD, swizzleMasked],
  [Op.WriteInvocationAMD, writeInvocation],
  [Op.MbcntAMD, countMaskBelow],
  ...REDUCTIONS.map(([khronos, amd]): [Op, Translation] => [amd, counterpart(khronos)]),
]);

/** What the `Groups` capability allows. A Vulkan device has that only with AMD's extension. */
export const CORE_GROUPS: ReadonlyMap<Op, Translation> = new Map([
  [Op.GroupAll, counterpart(Op.GroupNonUniformAll, Capability.GroupNonUniformVote)],
  [Op.GroupAny, counterpart(Op.GroupNonUniformAny, Capability.GroupNonUniformVote)],
  [Op.GroupBroadcast, counterpart(Op.GroupNonUniformShuffle, Capability.GroupNonUniformShuffle)],
  ...REDUCTIONS.map(([khronos, , core]): [Op, Translation] => [core, counterpart(khronos)]),
]);
