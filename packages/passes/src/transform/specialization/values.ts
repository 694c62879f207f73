import { Decoration, type Instruction, type Module, nameOf, Op, specIdOf, undecorate } from "@spirvana/ir";
import { parseLiteral } from "@spirvana/ir/internal";
import { OptionError } from "../../runner/options.js";

/** A value for a specialization constant. Text is a literal as assembly spells it, or `true` or `false`. */
export type SpecializationValue = boolean | number | bigint | string;

/** The scalar specialization constants of a module. */
export function specConstantsOf(module: Module): Instruction[] {
  return module.globals.filter(
    ({ op, removed }: Instruction): boolean => !removed && op >= Op.SpecConstantTrue && op <= Op.SpecConstant,
  );
}

/** Sets the default of a scalar specialization constant. Throws an `OptionError` if its type cannot hold the value. */
export function setDefault(constant: Instruction, value: SpecializationValue): void {
  const type = constant.valueType;
  if (type.op === Op.TypeBool) {
    if (!/^(true|false|0|1)$/.test(String(value))) throw misfit(constant, value, "a boolean");
    constant.setOp(/true|1/.test(String(value)) ? Op.SpecConstantTrue : Op.SpecConstantFalse);
    return;
  }
  const words = parseLiteral(type, typeof value === "boolean" ? Number(value) : value);
  const kind = type.op === Op.TypeFloat ? "float" : `${type.literal(1) ? "signed" : "unsigned"} integer`;
  if (!words) throw misfit(constant, value, `a ${type.literal(0)}-bit ${kind}`);
  constant.literals = words;
}

/** Makes a scalar specialization constant an ordinary one with its default value. */
export function freeze(constant: Instruction): void {
  if (constant.op === Op.SpecConstant) constant.setOp(Op.Constant);
  else constant.setOp(constant.op === Op.SpecConstantTrue ? Op.ConstantTrue : Op.ConstantFalse);
  undecorate(constant, Decoration.SpecId);
}

function misfit(constant: Instruction, value: SpecializationValue, type: string): OptionError {
  const subject = nameOf(constant) ?? specIdOf(constant);
  return new OptionError(`the specialization constant ${subject} is ${type}, so it cannot be ${value}`);
}
