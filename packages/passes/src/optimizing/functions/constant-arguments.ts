import { type Func, type Instruction, isPointerType, type Module, Op } from "@spirvana/ir";
import { callsOf } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { internalFunctions } from "../../shared/functions.js";

/**
 * Where every call passes the same constant or global variable, uses that in place of the parameter; and where every
 * return gives the same constant, uses that in place of the call's result.
 *
 * Arguments go from callers down and results from callees up, so one run carries a constant along a chain of calls.
 * The parameters and results that it leaves unused are `deadParameters`' to remove.
 */
export const constantArguments: ModulePass = modulePass("constant-arguments", (module: Module): boolean => {
  const calleesFirst = internalFunctions(module);
  const bound = [...calleesFirst].reverse().map(bindParameters);
  return [...bound, ...calleesFirst.map(bindResult)].includes(true);
});

function bindParameters(fn: Func): boolean {
  const calls = callsOf(fn);
  let changed = false;
  fn.parameters = fn.parameters.map((parameter: Instruction, index: number): Instruction => {
    // Decorations can make a pointer more than its argument: volatile, say, or the address of a copy.
    if (!parameter.isUsed || (parameter.decorations.length !== 0 && isPointerType(parameter.valueType)))
      return parameter;
    const passed = calls.map((call: Instruction): Instruction => call.arg(index + 1));
    const value = commonGlobal(passed.filter((argument: Instruction): boolean => argument !== parameter));
    if (value?.type !== parameter.type) return parameter;
    changed = true;
    const unused = fn.module.copy(parameter);
    parameter.replaceWith(value);
    return unused;
  });
  return changed;
}

function bindResult(fn: Func): boolean {
  const returns = fn.blocks.map(({ terminator }): Instruction => terminator).filter(({ op }) => op === Op.ReturnValue);
  const value = commonGlobal(returns.map((inst: Instruction): Instruction => inst.arg0));
  // A caller may serve an entry point that does not list a variable.
  if (value === undefined || isPointerType(value.valueType)) return false;
  const used = callsOf(fn).filter((call: Instruction): boolean => call.isUsed);
  for (const call of used) {
    call.block?.insert(fn.module.copy(call), call);
    call.replaceWith(value);
  }
  return used.length !== 0;
}

/** The one global that all the values are, counting an undefined one as whatever the others are. */
function commonGlobal(values: readonly Instruction[]): Instruction | undefined {
  const [value, ...others] = new Set(values.filter(({ op }: Instruction): boolean => op !== Op.Undef));
  return value !== undefined && others.length === 0 && value.block === null && value.op !== Op.FunctionParameter
    ? value
    : undefined;
}
