import { branchTo, type Func, type Instruction, Op, setIncoming } from "@spirvana/ir";
import { unreadValue } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";

/** Leaves a loop by a break where it had `OpUnreachable`, which some drivers mishandle there. */
export const breakAtUnreachable: FunctionPass = functionPass("workaround-1209", (fn: Func): boolean => {
  const { constructs, dominators } = fn;
  let changed = false;
  for (const block of fn.blocks) {
    const { loop, inContinue } = constructs.around(block);
    if (block.terminator.op !== Op.Unreachable || !loop?.merge || inContinue) continue;
    // A new way into the merge block must not bypass the blocks that dominate it, whose values may be used there.
    if (!dominators.isReachable(block) || dominators.dominates(dominators.parent(loop.merge) ?? loop.merge, block)) {
      branchTo(block, loop.merge);
      setIncoming(loop.merge, block, (phi: Instruction): Instruction => unreadValue(fn.module, phi.valueType));
      changed = true;
    }
  }
  return changed;
});
