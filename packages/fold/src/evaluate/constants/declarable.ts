import { Capability, type Instruction, type Module, Op } from "@spirvana/ir";
import { containsType } from "@spirvana/ir/internal";

/** A shader that has 8- or 16-bit types for storage alone may not declare constants of them. */
export function canDeclareConstant(module: Module, type: Instruction): boolean {
  const { capabilities } = module;
  const isStorageOnly = (part: Instruction): boolean => {
    if (part.op === Op.TypeFloat) {
      return part.literal(0) === 16 && part.literals.length === 1 && !capabilities.has(Capability.Float16);
    }
    if (part.op !== Op.TypeInt || part.literal(0) > 16) return false;
    return !capabilities.has(part.literal(0) === 8 ? Capability.Int8 : Capability.Int16);
  };
  return !containsType(type, isStorageOnly);
}
