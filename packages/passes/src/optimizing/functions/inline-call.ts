import {
  type Block,
  branchTo,
  builderBefore,
  Cloner,
  Decoration,
  decorate,
  type Func,
  hasDecoration,
  type Instruction,
  isVariable,
  Op,
  redirect,
  splitBlock,
} from "@spirvana/ir";
import { inlinedLocations, moveBody } from "@spirvana/ir/internal";
import { forwardValue } from "../../shared/values/forward.js";

/**
 * Replaces a call by the callee's code, and returns what gives the instruction that stands for each of the callee's.
 * With `isLastUse` it may take that code instead of a copy, and the callee must then be removed.
 *
 * The callee has no unreachable blocks and at most one return, `exit`, outside every construct. If it has none, the
 * code after the call is left unreachable.
 */
export function inlineCall(
  call: Instruction,
  callee: Func,
  exit: Block | null,
  isLastUse: boolean,
): (original: Instruction) => Instruction {
  const block = call.block as Block;
  const { fn } = block;
  const { module } = fn;
  const relocate = inlinedLocations(module, call);
  const args = callee.parameters.map((parameter, at): Instruction => argumentFor(call, parameter, call.arg(at + 1)));
  const variables: Instruction[] = [];
  for (let inst = callee.entry.first; inst !== null && isVariable(inst); inst = inst.next) variables.push(inst);
  const cloner = new Cloner(fn, relocate);
  callee.parameters.forEach((parameter, at): void => void cloner.substitute(parameter, args[at] as Instruction));

  let result: Instruction | undefined;
  if (exit === callee.entry) {
    for (let inst = exit.first; inst !== null; inst = inst.next) block.insert(cloner.copy(inst), call);
    const end = call.previous as Instruction;
    result = end.optionalArg(0);
    end.remove();
  } else {
    const rest = splitBlock(call);
    redirect(block, rest, isLastUse ? moveBody(callee, fn, args, relocate) : cloner.copyBlocks(callee.order));
    const end = exit && cloner.blockOf(exit);
    result = end?.terminator.optionalArg(0);
    if (end !== null) branchTo(end, rest);
  }

  if (call.isUsed) forwardValue(module, call, result ?? module.constants.undef(call.valueType));
  else if (result !== undefined) call.replaceWith(result);
  else call.remove();
  for (const variable of variables) hoist(fn, cloner.valueOf(variable));
  return (original: Instruction): Instruction => cloner.valueOf(original);
}

function argumentFor(call: Instruction, parameter: Instruction, argument: Instruction): Instruction {
  if (!hasDecoration(parameter, Decoration.NonUniform)) return argument;
  const copy = builderBefore(call).copy(argument);
  decorate(copy, Decoration.NonUniform);
  return copy;
}

/** Variables open the function. An initializer must take effect each time that the copy runs, unless nothing writes. */
function hoist(fn: Func, variable: Instruction): void {
  const args = variable.args();
  const initializer = args.length > (variable.op === Op.Variable ? 0 : 1) ? args.pop() : undefined;
  if (initializer !== undefined && !hasDecoration(variable, Decoration.NonWritable)) {
    builderBefore(variable).store(variable, initializer);
    variable.setArgs(args);
  }
  if (variable !== fn.entry.first) fn.addVariable(variable);
}
