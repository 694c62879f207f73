import { type Block, type Func, type Instruction, Op } from "@spirvana/ir";
import { returnsOf } from "../../shared/functions.js";
import { hasMergedReturns } from "./merge-returns.js";

/** A call, with the constructs around it. */
export interface Site {
  readonly call: Instruction;
  readonly depth: number;
  readonly inContinue: boolean;
}

/** What the inliner needs to know of a function. */
export interface Body {
  /** In instructions. */
  readonly size: number;
  /** How deep its constructs nest. */
  readonly depth: number;
  readonly sites: readonly Site[];
  readonly hasMergedReturns: boolean;
  /** The block that returns. */
  readonly exit: Block | null;
  /** Whether control can reach a kill or an `OpUnreachable`, or can never reach a return. */
  readonly mayNotReturn: boolean;
}

export function describeBody(fn: Func): Body {
  const { constructs } = fn;
  const sites: Site[] = [];
  const [exit = null] = returnsOf(fn);
  let size = 0;
  let mayNotReturn = exit === null;
  const { order } = fn;
  for (let i = 0; i < order.length; i++) {
    const block = order[i] as Block;
    const around = constructs.around(block);
    for (let inst = block.first; inst !== null; inst = inst.next) {
      size++;
      if (inst.op !== Op.FunctionCall) continue;
      const depth = around.depth + (block.continueTarget !== null ? 1 : 0);
      sites.push({ call: inst, depth, inContinue: around.inContinue || block.continueTarget === block });
    }
    if (block.targets.length === 0 && block !== exit) mayNotReturn = true;
  }
  return { size, depth: constructs.maxDepth, sites, hasMergedReturns: hasMergedReturns(fn), exit, mayNotReturn };
}
