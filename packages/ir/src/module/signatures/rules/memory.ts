import { Op, StorageClass } from "../../../grammar/generated/enums.js";
import { LIMITS } from "../../../limits.js";
import { firstIndexOf } from "../../../opcodes/operands.js";
import { range } from "../../../opcodes/rows.js";
import { constantIndex } from "../../constant-values.js";
import type { Instruction } from "../../instruction.js";
import { partType, pointeeOf, type Types } from "../../types.js";
import * as is from "../demands.js";
import { expectAtMost, expectType, fail } from "../failure.js";
import { expectPassable, matchLogically } from "../likeness.js";
import type { Setting } from "../options.js";
import { type Define, givesExactly } from "../signature.js";
import { Trait, traitsOf, typeTraits } from "../traits.js";

/** Loads, stores, access chains, atomics and barriers. */
export function defineMemory(define: Define): void {
  const { pointer, intScalar, same, anything } = is;
  const givesPointee = givesExactly(({ arg0 }: Instruction): Instruction | null => pointeeOf(arg0.valueType));
  define([Op.Variable, Op.UntypedVariableKHR], anything, [], checkVariable);
  define([Op.Load], is.data, [pointer], ...givesPointee);
  define([Op.Store], anything, [pointer, is.data], checkStore);
  define([Op.CopyMemory], anything, [pointer, pointer], checkCopyMemory);
  define([Op.CopyMemorySized], anything, [pointer, pointer, intScalar]);
  define([Op.AccessChain, Op.InBoundsAccessChain], pointer, [pointer], checkAccessChain, inferChain);
  define([Op.PtrAccessChain, Op.InBoundsPtrAccessChain], pointer, [pointer, intScalar], checkAccessChain, inferChain);
  define([Op.UntypedAccessChainKHR, Op.UntypedInBoundsAccessChainKHR], pointer, [], checkUntypedChain);
  define([Op.UntypedPtrAccessChainKHR, Op.UntypedInBoundsPtrAccessChainKHR], pointer, [], checkUntypedChain);
  define([Op.ArrayLength], intScalar, [pointer], checkArrayLength);
  define([Op.PtrEqual, Op.PtrNotEqual], is.boolScalar, [pointer, pointer]);
  define([Op.PtrDiff], intScalar, [pointer, pointer]);
  define([Op.LifetimeStart, Op.LifetimeStop], anything, [pointer]);
  define([Op.RawAccessChainNV], pointer, [pointer]);

  define([Op.ControlBarrier, Op.MemoryBarrier], anything, [intScalar, intScalar, intScalar]);
  const atomic = [pointer, intScalar, intScalar];
  define([Op.AtomicLoad, Op.AtomicExchange], is.number, [...atomic, same], ...givesPointee);
  define([Op.AtomicFAddEXT, Op.AtomicFMinEXT, Op.AtomicFMaxEXT], is.float, [...atomic, same], ...givesPointee);
  define(range(Op.AtomicIIncrement, Op.AtomicXor), intScalar, [...atomic, same], ...givesPointee);
  const exchanges = [Op.AtomicCompareExchange, Op.AtomicCompareExchangeWeak];
  define(exchanges, intScalar, [...atomic, intScalar, same, same], ...givesPointee);
  define([Op.AtomicStore], anything, [...atomic, is.number], checkStore);
  define([Op.AtomicFlagTestAndSet, Op.AtomicFlagClear], is.boolScalar, atomic);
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
  const reached = chainedType(inst, base.arg0);
  if (result.arg0 !== reached) fail(inst, `reaches a %${reached.id}, but its result points at a %${result.arg0.id}`);
  if (result.literal(0) !== base.literal(0) && !options.beforeHlslLegalization) {
    fail(inst, "changes its base's storage class");
  }
}

function inferChain(inst: Instruction, types: Types): Instruction | null {
  const base = inst.arg0.valueType;
  return base.op === Op.TypePointer ? types.pointer(base.literal(0), chainedType(inst, base.arg0)) : null;
}

/** The type that a chain's indices reach in `outer`. */
function chainedType(inst: Instruction, outer: Instruction): Instruction {
  const first = firstIndexOf(inst.op);
  expectAtMost(inst, inst.argCount - first, LIMITS.indices, "indices");
  let type = outer;
  for (let i = first; i < inst.argCount; i++) {
    const index = inst.arg(i);
    if (!(traitsOf(index) & Trait.IntScalar)) fail(inst, `needs %${index.id} to be an integer scalar`);
    if (!(typeTraits(type) & Trait.Composite)) fail(inst, `indexes into %${type.id}, which is not a composite`);
    const member = type.op === Op.TypeStruct ? constantIndex(index) : 0;
    if (member === undefined) fail(inst, `indexes the struct %${type.id} by %${index.id}, which is not a constant`);
    if (member >= type.argCount) fail(inst, `has the index ${member}, past the end of %${type.id}`);
    type = partType(type, member);
  }
  return type;
}

function checkUntypedChain(inst: Instruction): void {
  if (!(traitsOf(inst.arg1) & Trait.Pointer)) fail(inst, `needs %${inst.arg1.id} to be a pointer`);
  chainedType(inst, inst.arg0);
}

function checkArrayLength(inst: Instruction): void {
  const struct = pointeeOf(inst.arg0.valueType);
  const member = inst.literal(0);
  if (struct?.op !== Op.TypeStruct || member !== struct.argCount - 1 || struct.arg(member).op !== Op.TypeRuntimeArray) {
    fail(inst, "needs a pointer to a struct, and the index of the runtime array that ends it");
  }
}

function checkVariable(inst: Instruction): void {
  const type = inst.valueType;
  const isTyped = inst.op === Op.Variable;
  if (type.op !== (isTyped ? Op.TypePointer : Op.TypeUntypedPointerKHR)) fail(inst, "needs a pointer type");
  const storage = inst.literal(0);
  if (storage !== type.literal(0)) fail(inst, `has a storage class other than that of its type %${type.id}`);
  if (!isTyped && inst.argCount === 0) return;
  const held = isTyped ? type.arg0 : inst.arg0;
  // Some compilers give a function that returns nothing a variable for its result.
  if (!(typeTraits(held) & Trait.Data) && (held.op !== Op.TypeVoid || inst.isUsed))
    fail(inst, `cannot hold a %${held.id}`);
  if (inst.argCount === (isTyped ? 0 : 1)) return;
  const initializer = inst.arg(inst.argCount - 1);
  if (initializer.block !== null || initializer.op === Op.FunctionParameter || initializer.op === Op.Undef) {
    fail(inst, `needs its initializer %${initializer.id} to be a constant or a global variable`);
  }
  if (isTyped || (initializer.op !== Op.Variable && initializer.op !== Op.UntypedVariableKHR))
    expectType(inst, initializer, held);
}
