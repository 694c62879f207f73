import {
  bodyOf,
  type Func,
  type Instruction,
  isPointerType,
  isVariable,
  type Module,
  Op,
  pointeeOf,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { callsOf } from "@spirvana/ir/internal";
import { inline } from "../../optimizing/functions/inline.js";
import type { ModulePass, PassContext } from "../../runner/pass.js";
import { dropDontInline, hasDontInline } from "../control/hints.js";
import { holdsFixedHandle, isOwnMemory } from "../resources/handles.js";
import { isInterpolation } from "./interpolants.js";
import { samplingOffset } from "./offsets.js";

/** Inlines every function, and one marked `DontInline` only if it could not be legal otherwise. */
export const inlineForLegality: ModulePass = {
  name: "inline-for-legality",
  steps: [inline],
  run(module: Module, context: PassContext): boolean {
    let changed = false;
    for (;;) {
      changed = context.run(inline) || changed;
      const needed = module.functions.filter((fn: Func): boolean => isKeptApart(fn) && needsItsCaller(fn));
      if (needed.length === 0) return changed;
      needed.forEach(dropDontInline);
      changed = true;
    }
  },
};

function isKeptApart(fn: Func): boolean {
  return fn.hasBody && hasDontInline(fn) && callsOf(fn).length !== 0;
}

function needsItsCaller(fn: Func): boolean {
  const { module } = fn;
  const isSharedCopy = (value: Instruction): boolean => {
    const held = !value.block && value.type && pointeeOf(value.type);
    return !!held && isOwnMemory(value) && holdsFixedHandle(module, held);
  };
  const isAtFault = (inst: Instruction): boolean =>
    inst.someArg(isSharedCopy) ||
    !!samplingOffset(inst)?.block ||
    samplingOffset(inst)?.op === Op.FunctionParameter ||
    (isInterpolation(inst) && (!isPointerType(inst.arg0.valueType) || isOwnMemory(inst.arg0)));
  return (
    holdsFixedHandle(module, fn.definition.valueType) ||
    fn.parameters.some(isSharedCopy) ||
    callsOf(fn).some((call): boolean => call.someArg((_, index): boolean => isUnpassable(module, call, index))) ||
    bodyOf(fn).some(isAtFault)
  );
}

/** Whether a call has at `index` a pointer that no function may take, and that a local copy cannot stand in for. */
export function isUnpassable(module: Module, call: Instruction, index: number): boolean {
  const pointer = call.arg(index);
  if (index === 0 || !isPointerType(pointer.valueType)) return false;
  if (pointer.type !== call.arg0.arg0.arg(index)) return true;
  if (!holdsFixedHandle(module, pointer.valueType)) return false;
  switch (storageOf(pointer)) {
    case StorageClass.UniformConstant:
      return false;
    case StorageClass.Function:
      return storageOf(rootOf(pointer)) !== StorageClass.Function;
    case StorageClass.Private:
    case StorageClass.Workgroup:
    case StorageClass.AtomicCounter:
    case StorageClass.TileAttachmentQCOM:
      return !isVariable(pointer) && pointer.op !== Op.FunctionParameter;
    default:
      return true;
  }
}
