import { type Block, type Func, type Instruction, Motion, Op } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { DeferredValues, mayShortCircuit } from "./deferred-values.js";
import { assignIndicesLast } from "./loop-indices.js";
import { insertIntoCopy } from "./loop-inserts.js";
import { defineInputs } from "./phi-inputs.js";
import { declareQueriesOutside } from "./ray-queries.js";
import { copyIntoScope, keepInScope } from "./scopes.js";
import { reshapeSwitches } from "./switches.js";

/**
 * Rewrites the shapes that are valid, and that the other passes find easiest to work with, but that are known to break
 * a translator or a driver. It runs after the last pass that could make one, and changes no value.
 */
export const portableShapes: FunctionPass = functionPass(
  "portable-shapes",
  (fn, { effects, hadUndefinedPhis }): boolean => {
    if (!fn.module.isStructured || isStraight(fn)) return false;
    let changed = reshapeSwitches(fn);
    const motion = new Motion(fn, effects);
    const deferred = new DeferredValues(fn, effects);
    const { preorder } = fn.dominators;
    // Backwards, so that the operands of a copy are looked at after it is made.
    for (let at = preorder.length - 1; at >= 0; at--) {
      const block = preorder[at] as Block;
      for (let inst: Instruction | null = block.last, previous = inst; inst !== null; inst = previous) {
        previous = inst.previous;
        if (deferred.pin(inst)) changed = true;
        if (inst.op === Op.Phi && !hadUndefinedPhis && defineInputs(inst)) changed = true;
        if (inst.op === Op.CompositeInsert && insertIntoCopy(inst)) changed = true;
        if (copyIntoScope(inst, motion)) changed = true;
        if (inst.op !== Op.Phi && keepInScope(inst, motion)) changed = true;
      }
      if (block.continueTarget !== null && assignIndicesLast(block)) changed = true;
    }
    return declareQueriesOutside(fn, motion) || changed;
  },
);

/** Most shaders are one block, with nothing that SPIRV-Cross could put off. */
function isStraight({ entry }: Func): boolean {
  return (
    entry.successors.length === 0 &&
    !entry.instructions().some((inst): boolean => inst.op === Op.FunctionCall || mayShortCircuit(inst))
  );
}
