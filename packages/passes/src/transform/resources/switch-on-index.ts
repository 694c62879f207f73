import { bodyOf, constantIndex, type Func, type Instruction, isAccessChain, LIMITS, Op, partCount } from "@spirvana/ir";
import { type FunctionPass, functionPass, type PassContext } from "../../runner/pass.js";
import { pointee } from "../../shared/memory/accesses.js";
import { branchAroundUses, canBranchAround, type Fork, forkOnIndex } from "./branch-around.js";
import { isResource } from "./descriptors.js";

/**
 * Replaces each access to a descriptor array at a variable index by a switch with a case for every element, for the
 * types of array that `isChosen`. An index out of range, which was undefined, takes the first element.
 */
export function indexSwitcher(name: string, isChosen: (array: Instruction) => boolean): FunctionPass {
  const isAtFault = (inst: Instruction): boolean => hasVariableIndex(inst) && isChosen(pointee(inst.arg0));
  return functionPass(name, (fn: Func, context: PassContext): boolean => {
    if (!bodyOf(fn).some(isAtFault)) return false;
    return branchAroundUses(fn, (user: Instruction, steps: readonly Instruction[]): Fork | null => {
      const chain = steps.find(isAtFault);
      if (!chain) return null;
      if (canBranchAround(user)) return forkOnIndex(chain.operand(1), pointee(chain.arg0));
      context.warn("an access to a descriptor array keeps its variable index: no phi can carry its result");
      return null;
    });
  });
}

/** Replaces every variable index into an array of descriptors by a switch. */
export const switchOnDescriptorIndex: FunctionPass = indexSwitcher(
  "replace-desc-array-access-using-var-index",
  (): boolean => true,
);

function hasVariableIndex(inst: Instruction): boolean {
  if (!isAccessChain(inst) || inst.argCount < 2 || !isResource(inst.arg0)) return false;
  const type = pointee(inst.arg0);
  const count = type.op === Op.TypeArray ? partCount(type) : undefined;
  return count !== undefined && count <= LIMITS.switchCases && constantIndex(inst.arg1) === undefined;
}
