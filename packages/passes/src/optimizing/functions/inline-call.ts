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
import { inlinedLocations } from "@spirvana/ir/internal";
import { forwardValue } from "../../shared/values/forward.js";

/**
 * Replaces a call by a copy of the callee, and returns what maps the callee's instructions to their copies.
 *
 * The callee has no unreachable blocks and at most one return, `exit`, outside every construct. If it has none, the
 * code after the call is left unreachable.
 */
export function inlineCall(call: Instruction, callee: Func, exit: Block | null): Cloner {
  const block = call.block as Block;
  const { fn } = block;
  const { module } = fn;
  const cloner = new Cloner(fn, inlinedLocations(module, call));
  callee.parameters.forEach((parameter: Instruction, index: number): void => {
    cloner.substitute(parameter, argumentFor(call, parameter, call.arg(index + 1)));
  });

  let end: Instruction | null;
  if (exit === callee.entry) {
    for (let inst = exit.first; inst !== null; inst = inst.next) block.insert(cloner.copy(inst), call);
    end = call.previous;
  } else {
    const rest = splitBlock(call);
    redirect(block, rest, cloner.copyBlocks(callee.order));
    end = exit && cloner.blockOf(exit).terminator;
  }
  const result = end?.optionalArg(0);
  if (exit === callee.entry) end?.remove();
  else if (end !== null) branchTo(end.block as Block, call.block as Block);

  if (call.isUsed) forwardValue(module, call, result ?? module.constants.undef(call.valueType));
  else if (result !== undefined) call.replaceWith(result);
  else call.remove();
  for (let inst = callee.entry.first; inst !== null && isVariable(inst); inst = inst.next)
    hoist(fn, cloner.valueOf(inst));
  return cloner;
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
