import type { Block, Func, Instruction, Module } from "@spirvana/ir";
import { isExported } from "@spirvana/ir/internal";
import type { Random } from "@spirvana/numeric/internal";

/** One kind of rewrite that keeps a module valid and its meaning the same. */
export interface Transformation {
  /** The precondition. It changes nothing. */
  appliesTo(subject: Instruction, module: Module): boolean;
  /** The effect. Whatever it leaves open, it asks of `random`. */
  apply(subject: Instruction, random: Random, module: Module): void;
  /** Set if the effect declares exactly one id and makes no choices. */
  readonly isElementary?: boolean;
  /** Set if the subject is a type. Any other lies in a reachable block. */
  readonly isOnType?: boolean;
}

export function blockOf(inst: Instruction): Block {
  return inst.block as Block;
}

export function functionOf(inst: Instruction): Func {
  return blockOf(inst).fn;
}

/** Whether something outside the module calls this function. */
export function isRoot({ definition, module }: Func): boolean {
  return isExported(definition) || module.entryPoints.some((entry): boolean => entry.function === definition);
}

/** Gives a function the type that its parameters now call for. */
export function retype({ definition, parameters, module }: Func): void {
  const types = parameters.map(({ valueType }: Instruction): Instruction => valueType);
  definition.setArg(0, module.types.function(definition.valueType, types));
}
