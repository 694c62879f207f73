import {
  addLocalVariable,
  bodyOf,
  builderBefore,
  type Func,
  type Instruction,
  isAccessChain,
  isPointerType,
  type Module,
  Op,
  pointeeOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { isPlainData } from "@spirvana/ir/internal";
import { privateToLocal } from "../../optimizing/memory/private-to-local.js";
import { type FunctionPass, functionPass, type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { emitChain, everyAccess, localVariables, pointee, pointersInto } from "../../shared/memory/accesses.js";
import { promote } from "../../shared/memory/promotion.js";
import { expandCopy, isPlainCopy } from "../../shared/memory/whole-accesses.js";
import { inheritNonUniform } from "../annotations.js";
import { cannotBeChosen, holdsFixedHandle, holdsHandle, isOwnMemory } from "../resources/handles.js";
import { interpolatedVariables, isInterpolation } from "./interpolants.js";

/**
 * Leaves copies of resources and inputs only loaded and stored, so that they can be promoted. An interpolation takes
 * the value instead, and an atomic gets a copy of its own, which `readOriginals` removes.
 */
export const loadCopies: FunctionPass = functionPass("load-copies", (fn: Func, { effects }): boolean => {
  let changed = false;
  for (const inst of bodyOf(fn)) {
    const takesAddress = inst.op === Op.ImageTexelPointer || isInterpolation(inst);
    if (takesAddress && pointeeOf(inst.arg0.valueType) && isOwnMemory(inst.arg0)) {
      const value = builderBefore(inst).load(inst.arg0);
      inst.setArg(0, isInterpolation(inst) ? value : addLocalVariable(fn, value.valueType));
      if (!isInterpolation(inst)) builderBefore(inst).store(inst.arg0, value);
    } else if (isPlainCopy(effects, inst) && holdsHandle(pointee(inst.arg0))) expandCopy(inst);
    else continue;
    changed = true;
  }
  return changed;
});

/** Makes private variables local. One that holds a resource cannot stay, even for `preserveInterface`. */
export const localizeStatics: ModulePass = modulePass("localize-statics", (module: Module, context: PassContext) => {
  const mayStay = (variable: Instruction): boolean =>
    variable.op !== Op.Variable || !isOwnMemory(variable) || !holdsFixedHandle(module, pointee(variable));
  const lists = module.entryPoints.map((entry): Instruction[] => entry.interface);
  for (const entry of module.entryPoints) entry.interface = entry.interface.filter(mayStay);
  const changed = privateToLocal.run(module, context);
  for (const [index, entry] of module.entryPoints.entries()) {
    entry.interface = (lists[index] as Instruction[]).filter(
      (it): boolean => !it.removed && (it.isUsed || mayStay(it)),
    );
  }
  return changed;
});

/** Promotes local variables even where that takes a phi of images or pointers, which later passes remove. */
export const promoteHandles: FunctionPass = functionPass("promote-handles", (fn: Func, { effects }): boolean => {
  const { module } = fn;
  const mayMerge = (type: Instruction): boolean => cannotBeChosen(module, type) || isPlainData(module, type);
  return promote(fn, effects, localVariables(fn), mayMerge);
});

/**
 * Where a local is only ever a whole copy of descriptors, or of an input that is interpolated, has it hold their
 * address instead. That takes the variables that cannot be promoted: those indexed at run time, and those of atomics.
 */
export const readOriginals: FunctionPass = functionPass("read-originals", (fn: Func): boolean => {
  const interpolated = interpolatedVariables(fn);
  const undefinedStores = bodyOf(fn).filter(
    ({ op, arg1 }): boolean => op === Op.Store && arg1.op === Op.Undef && holdsFixedHandle(fn.module, arg1.valueType),
  );
  for (const store of undefinedStores) store.remove();
  const copies = localVariables(fn).flatMap((variable: Instruction): [Instruction, StorageClass][] => {
    const storage = interpolated.has(variable) ? StorageClass.Input : StorageClass.UniformConstant;
    return isCopyOf(variable, storage) ? [[variable, storage]] : [];
  });
  for (const [variable, storage] of copies) holdAddress(fn, variable, storage);
  return copies.length + undefinedStores.length !== 0;
});

function isCopyOf(variable: Instruction, storage: StorageClass): boolean {
  const isCopy = (user: Instruction, pointer: Instruction): boolean => {
    if (user.op !== Op.Store) return user.op === Op.Load || user.op === Op.ImageTexelPointer;
    const { arg1: value } = user;
    return (
      pointer === variable &&
      value.op === Op.Load &&
      storageOf(value.arg0) === storage &&
      pointeeOf(value.arg0.valueType) === pointee(variable)
    );
  };
  const isWritten = variable.users().some(({ op }: Instruction): boolean => op === Op.Store);
  return isWritten && variable.argCount === 0 && !isPointerType(pointee(variable)) && everyAccess(variable, isCopy);
}

function holdAddress(fn: Func, variable: Instruction, storage: StorageClass): void {
  const { module } = fn;
  const type = module.types.pointer(storage, pointee(variable));
  const address = addLocalVariable(fn, type);
  const routes = new Map<Instruction, Instruction[]>([[variable, []]]);
  const pointers = pointersInto(variable);
  for (const pointer of pointers) {
    const indices = routes.get(pointer) as Instruction[];
    for (const user of pointer.users()) {
      if (isAccessChain(user)) routes.set(user, [...indices, ...user.args().slice(1)]);
      else if (user.op === Op.Store) user.rewrite(Op.Store, [address, user.arg1.arg0]);
      else {
        const original = emitChain(user, builderBefore(user).load(address), indices);
        inheritNonUniform(original, [pointer, ...indices]);
        user.setArg(0, original);
      }
    }
  }
  for (const pointer of pointers.reverse()) pointer.remove();
}
