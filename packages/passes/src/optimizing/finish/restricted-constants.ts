import {
  addLocalVariable,
  type Block,
  builderBefore,
  type Func,
  type Instruction,
  isConstant,
  isOp,
  OpClass,
} from "@spirvana/ir";
import { Restriction, restrictionOf } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { isForbidden } from "./restrictions.js";

/**
 * Reads from a variable each constant that would make its instruction invalid, such as an index of -1.
 *
 * An operand may be computed to be anything, so long as the instruction then never runs; but validators and translators
 * judge a constant wherever it stands. Any pass can make an operand constant, so this runs once, after them all.
 */
export const hideRestrictedConstants: FunctionPass = functionPass("hide-restricted-constants", (fn): boolean => {
  const variables = new Map<Instruction, Instruction>();
  const { blocks } = fn;
  for (let i = 0; i < blocks.length; i++) {
    for (let inst = (blocks[i] as Block).first; inst !== null; inst = inst.next) {
      if (isOp(inst.op, OpClass.Restricted)) hideOperands(fn, inst, variables);
    }
  }
  return variables.size !== 0;
});

function hideOperands(fn: Func, inst: Instruction, variables: Map<Instruction, Instruction>): void {
  for (let index = 0; index < inst.argCount; index++) {
    const value = inst.arg(index);
    const restriction = isConstant(value) ? restrictionOf(inst.op, index) : Restriction.None;
    if (restriction === Restriction.None || !isForbidden(fn, inst, index, restriction)) continue;
    const variable = variables.get(value) ?? addLocalVariable(fn, value.valueType, value);
    variables.set(value, variable);
    inst.setArg(index, builderBefore(inst).load(variable));
  }
}
