import {
  type Func,
  type Instruction,
  isPointerType,
  type Module,
  Op,
  pointeeOf,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { refuse } from "../refusal.js";
import { resourcesOf } from "../resources/descriptors.js";
import { derivesHandle, holdsFixedHandle, isOwnMemory } from "../resources/handles.js";
import { isUnpassable } from "./calls.js";
import { isDescriptorStruct } from "./descriptor-structs.js";
import { isInterpolation } from "./interpolants.js";
import { samplingOffset } from "./offsets.js";
import { isHandleMerge } from "./webs.js";

/** Refuses a module that still has any of what legalization is there to remove. */
export const checkLegal: ModulePass = modulePass("check-legal", (module: Module): boolean => {
  for (const fn of module.functions) if (fn.hasBody && module.isStructured) checkFunction(fn);
  for (const resource of resourcesOf(module)) {
    const type = pointeeOf(resource.valueType);
    if (type && isDescriptorStruct(type)) giveUp(resource, "holds structs of descriptors whose number is not fixed");
  }
  return false;
});

function giveUp(inst: Instruction, fault: string): never {
  return refuse(inst, `cannot be legalized: it ${fault}`);
}

/** A fault of a resource is reported where that is used, since a phi has no line and a use is what the author wrote. */
function checkFunction(fn: Func): void {
  const { module } = fn;
  const flaws = new Map<Instruction, string>();
  const flawOf = (value: Instruction): string | undefined => flaws.get(value) ?? ownFlawOf(module, value);
  const body = fn.order.flatMap((block): Instruction[] => block.instructions());
  for (const inst of body) {
    const flaw = inst.args().map(flawOf).find(Boolean);
    if (flaw && (derivesHandle(inst) || isHandleMerge(module, inst))) flaws.set(inst, flaw);
    else if (flaw) giveUp(inst, `uses a resource that ${flaw}`);
  }
  for (const inst of body) {
    const fault = faultOf(module, inst);
    if (fault) giveUp(inst, fault);
  }
}

function ownFlawOf(module: Module, value: Instruction): string | undefined {
  if (!value.type || value.op === Op.Function || !holdsFixedHandle(module, value.type)) return undefined;
  if (value.op === Op.Undef) return "is never assigned";
  if (value.op === Op.Phi || value.op === Op.Select) return "is chosen at run time";
  const isRead = value.op === Op.Load || value.op === Op.ImageTexelPointer;
  const isKept = isRead && isOwnMemory(value.arg0) && rootOf(value.arg0).op === Op.Variable;
  return isKept ? "is kept in a variable" : undefined;
}

function faultOf(module: Module, inst: Instruction): string | undefined {
  if (inst.op === Op.Store && holdsFixedHandle(module, inst.arg1.valueType)) return "keeps a resource in a variable";
  if (
    inst.op === Op.ReturnValue &&
    isPointerType(inst.arg0.valueType) &&
    holdsFixedHandle(module, inst.arg0.valueType)
  ) {
    return "returns a pointer from a function that cannot be inlined";
  }
  if (inst.op === Op.FunctionCall && inst.someArg((_, index): boolean => isUnpassable(module, inst, index))) {
    return "passes a pointer that no function may take, to one that cannot be inlined";
  }
  if (isInterpolation(inst) && !(isPointerType(inst.arg0.valueType) && storageOf(inst.arg0) === StorageClass.Input)) {
    return "interpolates a value that is not an input";
  }
  return samplingOffset(inst) && "samples at an offset that is not constant";
}
