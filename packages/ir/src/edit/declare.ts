import { Decoration, Op, StorageClass } from "../grammar/generated/enums.js";
import { decorate } from "../module/annotations.js";
import type { Func } from "../module/function.js";
import type { Instruction } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import type { Module } from "../module/module.js";
import { IllTypedEdit } from "../module/signatures/edits.js";
import { innermostElement } from "../module/types.js";
import { Builder } from "./builder.js";
import { terminate } from "./edges.js";
import { isValue, type Operand } from "./operands.js";

/**
 * Adds a function. `body` builds its code and gives its result, unless that is void.
 *
 * @example
 * const twice = defineFunction(module, float, [float], (b, x) => b.mul(x, 2));
 */
export function defineFunction(
  module: Module,
  resultType: Instruction,
  parameterTypes: readonly Instruction[],
  body: (builder: Builder, ...parameters: Instruction[]) => unknown,
): Func {
  const type = module.types.function(resultType, parameterTypes);
  const fn = module.addFunction(module.create(Op.Function, resultType, [type], [0]));
  fn.parameters = parameterTypes.map((each: Instruction): Instruction => module.create(Op.FunctionParameter, each));
  terminate(fn.addBlock(), Op.Unreachable, NONE, NONE);
  const end = fn.entry.terminator;
  const result = body(new Builder(end), ...fn.parameters) as Operand | undefined;
  if (resultType.op === Op.TypeVoid) end.setOp(Op.Return);
  else if (result === undefined)
    throw new IllTypedEdit(`the body of the function %${fn.definition.id} gives no result`);
  else end.rewrite(Op.ReturnValue, [isValue(result) ? result : module.constants.of(resultType, result)]);
  return fn;
}

/** Declares a variable outside functions. An entry point that uses it may need it in its `interface`. */
export function addGlobalVariable(module: Module, storage: StorageClass, type: Instruction): Instruction {
  return module.addGlobal(module.create(Op.Variable, module.types.pointer(storage, type), NONE, [storage]));
}

/**
 * Declares a variable of a function, with a constant for its first value if one is given. One that holds a buffer
 * address must say whether that aliases, so it says that it may.
 */
export function addLocalVariable(fn: Func, type: Instruction, initializer: Instruction | null = null): Instruction {
  const { module } = fn;
  const pointer = module.types.pointer(StorageClass.Function, type);
  const args = initializer !== null ? [initializer] : NONE;
  const variable = module.create(Op.Variable, pointer, args, [StorageClass.Function]);
  const element = innermostElement(type);
  if (element.op === Op.TypePointer && element.literal(0) === StorageClass.PhysicalStorageBuffer) {
    decorate(variable, Decoration.AliasedPointer);
  }
  return fn.addVariable(variable);
}
