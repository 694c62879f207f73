import { Decoration, decorationOf, hasDecoration, type Instruction, isVariable, type Module } from "@spirvana/ir";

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
