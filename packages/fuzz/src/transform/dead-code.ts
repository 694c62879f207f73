import {
  type Block,
  branchTo,
  type Func,
  type Instruction,
  Op,
  pointeeOf,
  setIncoming,
  splitBlock,
  terminate,
} from "@spirvana/ir";
import { unreadValue } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";
import { Builder } from "../builder.js";
import { decoy, isOrdinary } from "./operands.js";
import { addDeadArm, branchAlways, canSplitAt } from "./regions.js";
import { blockOf, functionOf, type Transformation } from "./transformation.js";

/** Overwrites some of the function's variables, in a block that never runs. */
function clobber(block: Block, random: Random): void {
  const b = new Builder(block.terminator);
  const variables = block.fn.entry
    .instructions()
    .filter((inst): boolean => inst.op === Op.Variable && isOrdinary(b.module, inst.valueType.arg0));
  for (const variable of random.shuffled(variables).slice(0, 2)) {
    b.store(variable, decoy(b, pointeeOf(variable.valueType) as Instruction, random));
  }
}

export const deadBlock: Transformation = {
  appliesTo: canSplitAt,
  apply: (inst, random) => clobber(addDeadArm(inst, random), random),
};

function hasOrdinaryResult({ definition, module }: Func): boolean {
  return definition.valueType.op === Op.TypeVoid || isOrdinary(module, definition.valueType);
}

export const deadReturn: Transformation = {
  appliesTo(inst) {
    const { fn, continueTarget } = blockOf(inst);
    return (
      !continueTarget && !fn.constructs.around(blockOf(inst)).inContinue && hasOrdinaryResult(fn) && canSplitAt(inst)
    );
  },
  apply(inst, random) {
    const type = functionOf(inst).definition.valueType;
    const dead = addDeadArm(inst, random);
    if (type.op === Op.TypeVoid) terminate(dead, Op.Return, [], []);
    else terminate(dead, Op.ReturnValue, [decoy(new Builder(dead.terminator), type, random)], []);
  },
};

/** A jump that is never taken, just before a block's terminator, to where `targetOf` says. */
function deadJump(targetOf: (from: Block) => Block | null | undefined): Transformation {
  return {
    appliesTo(inst) {
      const from = blockOf(inst);
      if (inst.next || from.continueTarget || from.fn.constructs.around(from).inContinue) return false;
      const target = targetOf(from);
      // The new edge must not lead round any definition that dominates the target.
      const dominator = target && from.fn.dominators.parent(target);
      return !!dominator && from.fn.dominators.dominates(dominator, from) && canSplitAt(inst);
    },
    apply(inst, random, module) {
      let from = blockOf(inst);
      const target = targetOf(from) as Block;
      if (random.chance(0.4)) branchAlways(from, splitBlock(inst), target, random);
      else {
        from = addDeadArm(inst, random);
        clobber(from, random);
        branchTo(from, target);
      }
      const b = new Builder(from.terminator);
      setIncoming(
        target,
        from,
        ({ valueType }: Instruction): Instruction =>
          isOrdinary(module, valueType) ? decoy(b, valueType, random) : unreadValue(module, valueType),
      );
    },
  };
}

export const deadBreak: Transformation = deadJump((from) => from.fn.constructs.around(from).breakable?.merge);
export const deadContinue: Transformation = deadJump((from) => from.fn.constructs.around(from).loop?.continueTarget);
