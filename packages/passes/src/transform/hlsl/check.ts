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
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { everyAccess } from "../../shared/memory/accesses.js";
import { describeInstruction, refuse } from "../refusal.js";
import { resourcesOf } from "../resources/descriptors.js";
import { cannotBeChosen, derivesHandle, holdsFixedHandle, isOwnMemory } from "../resources/handles.js";
import { isUnpassable } from "./calls.js";
import { isDescriptorStruct } from "./descriptor-structs.js";
import { isInterpolation } from "./interpolants.js";
import { samplingOffset } from "./offsets.js";
import { isHandleMerge, isUnset } from "./webs.js";

/** Refuses a module that still has any of what legalization is there to remove. */
export const checkLegal: ModulePass = modulePass("check-legal", (module: Module, context: PassContext): boolean => {
  for (const fn of module.functions) if (fn.hasBody && module.isStructured) checkFunction(fn, context);
  for (const resource of resourcesOf(module)) {
    const type = pointeeOf(resource.valueType);
    if (type && isDescriptorStruct(type)) giveUp(resource, "holds structs of descriptors whose number is not fixed");
  }
  return false;
});

function giveUp(inst: Instruction, fault: string): never {
  return refuse(inst, `cannot be legalized: it ${fault}`);
}

/** A flaw of a resource is reported where that is used, since a phi has no line and a use is what the author wrote. */
function checkFunction(fn: Func, context: PassContext): void {
  const { module } = fn;
  const flaws = new Map<Instruction, string>();
  const flawOf = (value: Instruction): string | undefined => flaws.get(value) ?? ownFlawOf(module, value);
  const body = fn.order.flatMap((block): Instruction[] => block.instructions());
  for (const inst of body) {
    const found = inst.args().map(flawOf).filter(Boolean);
    const flaw = found.find((each): boolean => each !== UNASSIGNED) ?? found[0];
    if (!flaw || isHandleMerge(module, inst)) continue;
    if (derivesHandle(inst)) flaws.set(inst, flaw);
    else if (flaw === UNASSIGNED) context.warn(`${describeInstruction(inst)} uses ${flaw}`);
    else giveUp(inst, `uses ${flaw}`);
  }
  for (const inst of body) {
    const fault = faultOf(module, inst);
    if (fault) giveUp(inst, fault);
  }
}

/** This alone is legal, as long as the code never runs. */
const UNASSIGNED: string = "an image or sampler that is never assigned";

function ownFlawOf(module: Module, value: Instruction): string | undefined {
  if (!value.type || value.op === Op.Function || !cannotBeChosen(module, value.type)) return undefined;
  const unassigned =
    value.op !== Op.ImageTexelPointer && isPointerType(value.type) ? "a buffer that is never assigned" : UNASSIGNED;
  if (isUnset(value)) return unassigned;
  if (value.op === Op.Phi || value.op === Op.Select) return "a resource that is chosen at run time";
  const isRead = value.op === Op.Load || value.op === Op.ImageTexelPointer;
  const variable = isRead && isOwnMemory(value.arg0) ? rootOf(value.arg0) : undefined;
  if (variable?.op !== Op.Variable) return undefined;
  const isOnlyRead = everyAccess(variable, ({ op }): boolean => op === Op.Load || op === Op.ImageTexelPointer);
  return isOnlyRead && variable.argCount === 0 ? unassigned : "a resource that is kept in a variable";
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
