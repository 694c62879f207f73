import { type Block, repairStructure, splitBlock } from "@spirvana/ir";
import { isReachedInLine } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { isolateLoop, peelAll, type Unrolling } from "../../shared/loops/peel.js";
import { chooseLoops, type UnrollPolicy } from "./unroll-choice.js";

/**
 * Unrolls loops completely. Of a nest, one run takes the innermost that it can: the next finds the counts that this
 * made constant. It obeys `DontUnroll`, and leaves a kernel's loops, whose merge instructions promise no structure.
 */
export function unroller(policy: UnrollPolicy): FunctionPass {
  return functionPass("unroll", (fn, context): boolean => {
    const chosen = fn.module.isStructured ? chooseLoops(fn, context, policy) : [];
    if (chosen.length === 0) return false;
    // All are isolated before any is copied, so that the analyses are rebuilt once and not for each.
    const { constructs } = fn;
    for (const { header } of chosen.reverse()) isolateLoop(header, constructs);
    for (const { header } of chosen) splitBlock(header.firstOrdinary);
    const unrollings = chosen.map(({ header, condition, trips }): Unrolling => {
      const blocks = fn.constructs.blocksOf(header);
      const test = condition.block as Block;
      const isTestInBody = fn.constructs.precedes(test, header.continueTarget as Block);
      return { blocks, test, trips, isTestInBody, hasContinues: !isReachedInLine(fn.constructs, header) };
    });
    for (const unrolling of unrollings) peelAll(unrolling);
    repairStructure(fn);
    return true;
  });
}

/** Unrolls the innermost loops that are marked `Unroll` and have a known count. */
export const unroll: FunctionPass = unroller({ marked: "all", shrinking: false });
