import {
  type Block,
  builderBefore,
  CallGraph,
  type Func,
  type Instruction,
  type Module,
  Op,
  terminate,
} from "@spirvana/ir";
import { callsOf, isPlainData } from "@spirvana/ir/internal";
import { type ModulePass, modulePass } from "../../runner/pass.js";

/**
 * In each function that a continue construct can call, turns `OpKill` and `OpTerminateInvocation` into a call of a
 * function that does only that. Neither may stand in a continue construct, so this lets the rest be inlined.
 */
export const wrapKill: ModulePass = modulePass("wrap-opkill", (module: Module): boolean => {
  const isInContinue = ({ block }: Instruction): boolean => !!block?.fn.constructs.around(block).inContinue;
  const roots = module.functions.filter((fn: Func): boolean => callsOf(fn).some(isInContinue));
  const wrappers = new Map<Op, Func>();
  for (const fn of new CallGraph(module).reachableFrom(roots)) {
    for (const block of fn.blocks) {
      const kill = block.terminator;
      if ((kill.op !== Op.Kill && kill.op !== Op.TerminateInvocation) || kill === fn.entry.first) continue;
      const wrapper = wrappers.get(kill.op) ?? addWrapper(module, kill.op);
      wrappers.set(kill.op, wrapper);
      builderBefore(kill).emit(Op.FunctionCall, [wrapper.definition]);
      returnAnything(block);
    }
  }
  return wrappers.size !== 0;
});

function addWrapper(module: Module, kill: Op): Func {
  const result = module.types.void();
  const wrapper = module.addFunction(module.create(Op.Function, result, [module.types.function(result, [])], [0]));
  terminate(wrapper.addBlock(), kill, [], []);
  return wrapper;
}

function returnAnything(block: Block): void {
  const { module, definition } = block.fn;
  const type = definition.valueType;
  if (type.op === Op.TypeVoid) terminate(block, Op.Return, [], []);
  else if (isPlainData(module, type)) terminate(block, Op.ReturnValue, [module.constants.undef(type)], []);
  else terminate(block, Op.Unreachable, [], []);
}
