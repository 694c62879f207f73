import { Op, StorageClass } from "../../grammar/generated/enums.js";
import { LIMITS } from "../../limits.js";
import { constantIndex } from "../../module/constants.js";
import { type Instruction, isVariable } from "../../module/instruction.js";
import { partType, pointeeOf } from "../../module/types.js";
import * as is from "../demands.js";
import { expectAtMost, expectType, fail } from "../failure.js";
import { expectPassable, matchLogically } from "../likeness.js";
import type { Setting } from "../options.js";
import { type Define, range } from "../signature.js";
import { Trait, traitsOf } from "../traits.js";

/** Loads, stores, access chains, atomics and barriers. */
export function defineMemory(define: Define): void {
  const { pointer, intScalar, same, anything } = is;
  define([Op.Load], is.data, [pointer], checkLoad);
  define([Op.Store], anything, [pointer, is.data], checkStore);
  define([Op.CopyMemory], anything, [pointer, pointer], checkCopyMemory);
  define([Op.CopyMemorySized], anything, [pointer, pointer, intScalar]);
  define([Op.AccessChain, Op.InBoundsAccessChain], pointer, [pointer], checkAccessChain);
  define([Op.PtrAccessChain, Op.InBoundsPtrAccessChain], pointer, [pointer, intScalar], checkAccessChain);
  define([Op.ArrayLength], intScalar, [pointer], checkArrayLength);
  define([Op.PtrEqual, Op.PtrNotEqual], is.boolScalar, [pointer, pointer]);
  define([Op.PtrDiff], intScalar, [pointer, pointer]);
  define([Op.LifetimeStart, Op.LifetimeStop], anything, [pointer]);
  define([Op.RawAccessChainNV], pointer, [pointer]);

  define([Op.ControlBarrier, Op.MemoryBarrier], anything, [intScalar, intScalar, intScalar]);
  const atomic = [pointer, intScalar, intScalar];
  define([Op.AtomicLoad, Op.AtomicExchange], is.number, [...atomic, same], checkLoad);
  define([Op.AtomicFAddEXT, Op.AtomicFMinEXT, Op.AtomicFMaxEXT], is.float, [...atomic, same], checkLoad);
  define(range(Op.AtomicIIncrement, Op.AtomicXor), intScalar, [...atomic, same], checkLoad);
  const exchanges = [Op.AtomicCompareExchange, Op.AtomicCompareExchangeWeak];
  define(exchanges, intScalar, [...atomic, intScalar, same, same], checkLoad);
  define([Op.AtomicStore], anything, [...atomic, is.number], checkStore);
  define([Op.AtomicFlagTestAndSet, Op.AtomicFlagClear], is.boolScalar, atomic);
}

function checkLoad(inst: Instruction): void {
  const pointee = pointeeOf(inst.arg0.valueType);
  if (pointee !== null) expectType(inst, inst, pointee);
}

function checkStore(inst: Instruction, setting: Setting): void {
  const pointer = inst.arg0.valueType;
  const pointee = pointeeOf(pointer);
  const value = inst.arg(inst.op === Op.Store ? 1 : 3);
  if (pointee !== null && !(setting.options.relaxStructStore && matchLogically(value.valueType, pointee))) {
    expectPassable(inst, value, pointee, setting);
  }
  const storage = pointer.literal(0);
  if (
    storage === StorageClass.UniformConstant ||
    storage === StorageClass.Input ||
    storage === StorageClass.PushConstant
  ) {
    fail(inst, `writes through %${inst.arg0.id}, whose storage class is read-only`);
  }
}

function checkCopyMemory(inst: Instruction): void {
  const target = pointeeOf(inst.arg0.valueType);
  const source = pointeeOf(inst.arg1.valueType);
  if (target !== null && source !== null && target !== source) fail(inst, `copies a %${source.id} to a %${target.id}`);
  if (target === null && source === null) fail(inst, "needs one typed pointer");
}

function checkAccessChain(inst: Instruction, { options }: Setting): void {
  const base = inst.arg0.valueType;
  const result = inst.valueType;
  if (base.op !== Op.TypePointer || result.op !== Op.TypePointer) fail(inst, "needs typed pointers");
  const isPlain = inst.op === Op.AccessChain || inst.op === Op.InBoundsAccessChain;
  const reached = chainedType(inst, base.arg0, isPlain ? 1 : 2);
  if (result.arg0 !== reached) fail(inst, `reaches a %${reached.id}, but its result points at a %${result.arg0.id}`);
  if (result.literal(0) !== base.literal(0) && !options.beforeHlslLegalization) {
    fail(inst, "changes its base's storage class");
  }
}

/** The type that the arguments from `first` on reach in `outer`. */
function chainedType(inst: Instruction, outer: Instruction, first: number): Instruction {
  expectAtMost(inst, inst.argCount - first, LIMITS.indices, "indices");
  let type = outer;
  for (let i = first; i < inst.argCount; i++) {
    const index = inst.arg(i);
    if (index.type === null || !(traitsOf(index) & Trait.IntScalar))
      fail(inst, `needs %${index.id} to be an integer scalar`);
    if (!(type.slot & Trait.Composite)) fail(inst, `indexes into %${type.id}, which is not a composite`);
    const member = type.op === Op.TypeStruct ? constantIndex(index) : 0;
    if (member === undefined) fail(inst, `indexes the struct %${type.id} by %${index.id}, which is not a constant`);
    if (member >= type.argCount) fail(inst, `has the index ${member}, past the end of %${type.id}`);
    type = partType(type, member);
  }
  return type;
}

/** An untyped chain's first argument is a type, so no signature fits it. */
export function checkUntypedChain(inst: Instruction): void {
  const base = inst.arg1;
  if (
    inst.arg0.type !== null ||
    !(traitsOf(inst) & Trait.Pointer) ||
    base.type === null ||
    !(traitsOf(base) & Trait.Pointer)
  ) {
    fail(inst, "needs a type and a pointer, and gives a pointer");
  }
  const isPlain = inst.op === Op.UntypedAccessChainKHR || inst.op === Op.UntypedInBoundsAccessChainKHR;
  chainedType(inst, inst.arg0, isPlain ? 2 : 3);
}

function checkArrayLength(inst: Instruction): void {
  const struct = pointeeOf(inst.arg0.valueType);
  const member = inst.literal(0);
  if (struct?.op !== Op.TypeStruct || member !== struct.argCount - 1 || struct.arg(member).op !== Op.TypeRuntimeArray) {
    fail(inst, "needs a pointer to a struct, and the index of the runtime array that ends it");
  }
}

/** Checks a variable's type and initializer, and that its storage class fits where it stands. */
export function checkVariable(inst: Instruction): void {
  const type = inst.valueType;
  const isTyped = inst.op === Op.Variable;
  if (type.op !== (isTyped ? Op.TypePointer : Op.TypeUntypedPointerKHR)) fail(inst, "needs a pointer type");
  const storage = inst.literal(0);
  if (storage !== type.literal(0)) fail(inst, `has a storage class other than that of its type %${type.id}`);
  if ((storage === StorageClass.Function) !== (inst.block !== null)) {
    fail(inst, "must have the storage class Function if, and only if, it is in a function");
  }
  if (!isTyped && inst.argCount === 0) return;
  const held = isTyped ? type.arg0 : inst.arg0;
  if (held.type !== null || !(held.slot & Trait.Data)) fail(inst, `cannot hold a %${held.id}`);
  if (inst.argCount === (isTyped ? 0 : 1)) return;
  const initializer = inst.arg(inst.argCount - 1);
  if (initializer.block !== null || initializer.op === Op.FunctionParameter || initializer.op === Op.Undef) {
    fail(inst, `needs its initializer %${initializer.id} to be a constant or a global variable`);
  }
  if (!isVariable(initializer) || isTyped) expectType(inst, initializer, held);
}
