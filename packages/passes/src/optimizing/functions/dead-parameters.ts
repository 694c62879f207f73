import { type Func, type Instruction, type Module, Op, type Use } from "@spirvana/ir";
import { callsOf } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";
import { changeResultType, internalFunctions, updateSignature } from "../../shared/functions.js";

/**
 * Removes the results that no caller uses and the parameters that their function does not.
 *
 * Results go from callers down and parameters from callees up, so a value that is only handed along goes in one run.
 * The code that computed them is left to dead-code removal.
 */
export const deadParameters: ModulePass = modulePass("dead-parameters", (module: Module): boolean => {
  const calleesFirst = internalFunctions(module);
  const results = [...calleesFirst].reverse().map(dropResult);
  return [...results, ...calleesFirst.map(dropParameters)].includes(true);
});

function dropResult(fn: Func): boolean {
  if (fn.definition.valueType.op === Op.TypeVoid) return false;
  const isReturnedAgain = ({ op, block }: Instruction): boolean => op === Op.ReturnValue && block?.fn === fn;
  if (!callsOf(fn).every((call: Instruction): boolean => call.users().every(isReturnedAgain))) return false;
  for (const { terminator } of fn.blocks) if (terminator.op === Op.ReturnValue) terminator.rewrite(Op.Return, []);
  changeResultType(fn, fn.module.types.void());
  return true;
}

function dropParameters(fn: Func): boolean {
  const isLive = fn.parameters.map((parameter: Instruction, index: number): boolean => {
    // A recursive call that hands a parameter on in its own place does not use it.
    const handsOn = (use: Use): boolean =>
      use.user.op === Op.FunctionCall && use.user.arg0 === fn.definition && use.index === index + 1;
    return !parameter.uses().every(handsOn);
  });
  if (!isLive.includes(false)) return false;
  for (const call of callsOf(fn)) call.setArgs(call.args().filter((_, at): boolean => at === 0 || !!isLive[at - 1]));
  for (const [index, parameter] of fn.parameters.entries()) if (!isLive[index]) parameter.remove();
  fn.parameters = fn.parameters.filter((parameter: Instruction): boolean => !parameter.removed);
  updateSignature(fn);
  return true;
}
