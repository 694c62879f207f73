import type { Func, Instruction } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { inheritNonUniform, isNonUniform } from "../annotations.js";
import { derivesHandle, holdsHandle } from "../resources/handles.js";

/** `NonUniform` must be on the very value that an access takes, and a front end loses it at each copy. */
export const spreadNonUniform: FunctionPass = functionPass("spread-non-uniform", (fn: Func): boolean => {
  let changed = false;
  for (const inst of fn.order.flatMap((block): Instruction[] => block.instructions())) {
    if (!derivesHandle(inst) || isNonUniform(inst)) continue;
    inheritNonUniform(
      inst,
      inst.args().filter(({ type }: Instruction): boolean => !!type && holdsHandle(type)),
    );
    changed ||= isNonUniform(inst);
  }
  return changed;
});
