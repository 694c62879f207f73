import {
  type Instruction,
  instructionsOf,
  isPointerType,
  isVariable,
  type Module,
  Op,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { containsType } from "@spirvana/ir/internal";
import { isOwnMemory } from "../resources/handles.js";

/**
 * The given pointers and images, and every one that can be derived from them: through calls, aggregates, memory and
 * integers as well. It errs toward more, since all that one variable or aggregate holds counts alike.
 */
export function derivedFrom(module: Module, sources: Iterable<Instruction>): Set<Instruction> {
  const derived = new Set(sources);
  /** Pointers to memory in which a derived value may be kept. */
  const holders = new Set<Instruction>();
  const pending = [...derived].map((source): [Set<Instruction>, Instruction] => [derived, source]);
  const add = (set: Set<Instruction>, value: Instruction): void => {
    if (!set.has(value)) pending.push([set.add(value), value]);
  };

  let isLost = false;
  /** Once a pointer goes where it cannot be followed, any that comes from memory or from a number may be it. */
  const lose = (): void => {
    if (!isLost) for (const inst of instructionsOf(module).filter(mayRecoverPointer)) add(derived, inst);
    isLost = true;
  };
  const keepIn = (pointer: Instruction): void => {
    const root = rootOf(pointer);
    if (isVariable(root) && isOwnMemory(root)) add(holders, root);
    else lose();
  };

  for (const [set, value] of pending) {
    for (const use of value.uses()) {
      const { user } = use;
      if (user.op === Op.FunctionCall) {
        const parameter = module.functionOf(user.arg0).parameters[use.index - 1];
        if (parameter) add(set, parameter);
      } else if (user.op === Op.ReturnValue) {
        for (const call of user.block?.fn.definition.users() ?? []) if (call.type) add(set, call);
      } else if (user.op === Op.Store) {
        if (use.index === 1) keepIn(user.arg0);
      } else if (user.op === Op.CopyMemory || user.op === Op.CopyMemorySized) {
        if (set === holders && use.index === 1) keepIn(user.arg0);
      } else if (isVariable(user)) keepIn(user);
      else if (user.op === Op.Load) {
        // A qualified variable of images is about their texels, but one of addresses is about the addresses.
        if (containsType(user.valueType, set === holders ? isReference : isImage)) add(derived, user);
      } else if (user.type && containsType(user.type, isReference)) add(set, user);
      else if (user.op === Op.ConvertPtrToU || user.op === Op.Bitcast) lose();
    }
  }
  return derived;
}

function isImage({ op }: Instruction): boolean {
  return op === Op.TypeImage || op === Op.TypeSampledImage;
}

function isReference(type: Instruction): boolean {
  return isImage(type) || isPointerType(type);
}

function mayRecoverPointer(inst: Instruction): boolean {
  if (inst.op === Op.Load)
    return storageOf(inst.arg0) !== StorageClass.UniformConstant && containsType(inst.valueType, isReference);
  const isCast = inst.op === Op.ConvertUToPtr || inst.op === Op.Bitcast;
  return isCast && isPointerType(inst.valueType) && !isPointerType(inst.arg0.valueType);
}
