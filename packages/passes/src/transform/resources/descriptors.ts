import { Decoration, decorationOf, hasDecoration, type Instruction, isVariable, type Module, Op } from "@spirvana/ir";

/** Whether this is a variable with a descriptor set and a binding. */
export function isResource(inst: Instruction): boolean {
  return isVariable(inst) && hasDecoration(inst, Decoration.DescriptorSet) && hasDecoration(inst, Decoration.Binding);
}

export function resourcesOf(module: Module): Instruction[] {
  return module.globals.filter((inst: Instruction): boolean => !inst.removed && isResource(inst));
}

export function setOf(resource: Instruction): number {
  return decorationOf(resource, Decoration.DescriptorSet)?.literals[0] as number;
}

export function bindingOf(resource: Instruction): number {
  return decorationOf(resource, Decoration.Binding)?.literals[0] as number;
}

export function isArrayType({ op }: Instruction): boolean {
  return op === Op.TypeArray || op === Op.TypeRuntimeArray;
}

/** What an array of any number of dimensions holds. Any other type is its own. */
export function innermostElement(type: Instruction): Instruction {
  let element = type;
  while (isArrayType(element)) element = element.arg(0);
  return element;
}
