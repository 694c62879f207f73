import { type Block, type Instruction, isConstant, isPointerType, Op } from "@spirvana/ir";
import { containsType } from "@spirvana/ir/internal";

/**
 * Gives a phi a value on the edges on which it was undefined. Translated, such a phi reads a variable that was never
 * set, which FXC rejects, and old mobile drivers crash on it. An address has no null constant to take its place.
 */
export function defineInputs(phi: Instruction): boolean {
  if (!phi.someArg(isUndefined) || containsType(phi.valueType, isPointerType)) return false;
  const { constants } = (phi.block as Block).fn.module;
  const filler = phi.args().find(isConstant) ?? constants.zero(phi.valueType);
  for (let i = 0; i < phi.argCount; i++) if (isUndefined(phi.arg(i))) phi.setArg(i, filler);
  return true;
}

function isUndefined({ op }: Instruction): boolean {
  return op === Op.Undef;
}
