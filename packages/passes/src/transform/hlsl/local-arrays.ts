import { bodyOf, type Func, type Instruction, isAccessChain, Op, partCount, rootOf } from "@spirvana/ir";
import { fixedIndex } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { pointee, typeThrough } from "../../shared/memory/accesses.js";
import { branchAroundUses, type Fork, forkOnIndex } from "../resources/branch-around.js";
import { holdsFixedHandle } from "../resources/handles.js";
import { interpolatedVariables } from "./interpolants.js";

/** Each access becomes this many, and each store a phi of this many for every element. */
const MOST_ELEMENTS: number = 256;

/**
 * Replaces each access to a local array of resources, or of inputs that are interpolated, at a variable index by a
 * switch over its elements. The array can then be split and promoted, which leaves an ordinary choice.
 */
export const switchOnLocalIndex: FunctionPass = functionPass("switch-on-local-index", (fn: Func): boolean => {
  const interpolated = interpolatedVariables(fn);
  const forkOf = (chain: Instruction): Fork | null => {
    const root = rootOf(chain);
    if (!isAccessChain(chain) || root.op !== Op.Variable || !root.block) return null;
    let type = pointee(chain.arg0);
    for (const index of chain.operands().slice(1)) {
      if (!interpolated.has(root) && !holdsFixedHandle(fn.module, type)) break;
      if (type.op === Op.TypeArray && fixedIndex(type, index.value) === undefined) {
        return (partCount(type) ?? Infinity) <= MOST_ELEMENTS ? forkOnIndex(index, type) : null;
      }
      type = typeThrough(type, [index.value]);
    }
    return null;
  };
  if (!bodyOf(fn).some(forkOf)) return false;
  return branchAroundUses(fn, ({ op }: Instruction, steps: readonly Instruction[]): Fork | null =>
    op === Op.Load || op === Op.Store ? (steps.map(forkOf).find(Boolean) ?? null) : null,
  );
});
