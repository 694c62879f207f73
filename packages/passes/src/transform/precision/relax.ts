import { bodyOf, Decoration, decorate, type Func, hasDecoration, type Instruction, Op } from "@spirvana/ir";
import { instructionInfo } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { isSingle, isSingleArithmetic } from "./float-operations.js";

/** Decorates each operation on 32-bit floats `RelaxedPrecision`. Variables stay as they are, and so do kernels. */
export const relaxFloats: FunctionPass = functionPass("relax-float-ops", (fn: Func): boolean => {
  const exact = fn.module.isStructured ? bodyOf(fn).filter(canRelax) : [];
  for (const inst of exact) decorate(inst, Decoration.RelaxedPrecision);
  return exact.length !== 0;
});

function canRelax(inst: Instruction): boolean {
  if (hasDecoration(inst, Decoration.RelaxedPrecision)) return false;
  if (isSingleArithmetic(inst)) return true;
  const category = instructionInfo(inst.op)?.category;
  return isSingle(inst.type) && (inst.op === Op.Load || category === "Derivative" || category === "Image");
}
