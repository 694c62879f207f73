import {
  type Block,
  branchTo,
  builderBefore,
  type Instruction,
  incoming,
  Motion,
  Op,
  SelectionControl,
} from "@spirvana/ir";
import { joinWithSuccessor } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { CostModel, VARYING_BRANCH } from "../../shared/values/cost-model.js";
import { blockCost, speculateBlock } from "../../shared/values/speculation.js";

/** What it costs to put two conditions together. */
const CONJUNCTION: number = 1;

/** Turns `if (a) { if (b) body }` into `if (a && b) body` where `b` is cheap and safe to work out. */
export const joinConditions: FunctionPass = functionPass("join-conditions", (fn, { effects }): boolean => {
  if (!fn.module.isStructured) return false;
  const { order } = fn;
  const motion = new Motion(fn, effects);
  const model = new CostModel(fn);
  let changed = false;
  for (let at = order.length - 1; at >= 0; at--) {
    const outer = order[at] as Block;
    if (!outer.removed && join(outer, motion, model)) changed = true;
  }
  return changed;
});

/** The one arm of an `if` that has no other and no hint. */
function soleArm({ merge, continueTarget, control, terminator, targets }: Block): Block | null {
  if (
    merge === null ||
    continueTarget !== null ||
    terminator.op !== Op.BranchConditional ||
    control[0] !== SelectionControl.None
  )
    return null;
  const arm = targets[0] === merge ? targets[1] : targets[1] === merge ? targets[0] : null;
  return arm && arm !== merge && arm.mergeOf === null && arm.continueOf === null && arm.predecessors.length === 1
    ? arm
    : null;
}

function join(outer: Block, motion: Motion, model: CostModel): boolean {
  const inner = soleArm(outer);
  const body = inner && soleArm(inner);
  if (inner === null || body === null) return false;
  const outerMerge = outer.merge as Block;
  const innerMerge = inner.merge as Block;
  if (innerMerge.firstOrdinary.op !== Op.Branch || innerMerge.merge !== null || innerMerge.targets[0] !== outerMerge)
    return false;
  if (outerMerge.predecessors.length !== 2 || outerMerge.continueTarget !== null) return false;
  const whenInnerSkips = (value: Instruction): Instruction =>
    value.block === innerMerge ? incoming(value, inner) : value;
  const skipsAlike = (phi: Instruction): boolean => incoming(phi, outer) === whenInnerSkips(incoming(phi, innerMerge));
  if (!outerMerge.phis().every(skipsAlike)) return false;
  if (!model.beatsBranch(blockCost(motion, inner, VARYING_BRANCH) + CONJUNCTION, outer.terminator.arg0)) return false;

  const { module } = outer.fn;
  speculateBlock(motion, inner, outer.terminator);
  // A select and not a conjunction: the inner condition may be poison where the outer one kept it from being used.
  const arms: [Instruction, Instruction] = [
    inner.terminator.arg0,
    module.constants.bool(inner.targets[0] === innerMerge),
  ];
  if (outer.targets[0] !== inner) arms.reverse();
  const both = builderBefore(inner.terminator).select(outer.terminator.arg0, ...arms);
  inner.terminator.rewrite(Op.BranchConditional, [both]);
  outer.setMerge(null);
  branchTo(outer, inner);
  joinWithSuccessor(outer);
  joinWithSuccessor(innerMerge);
  return true;
}
