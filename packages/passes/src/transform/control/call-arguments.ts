import {
  bodyOf,
  builderBefore,
  type Func,
  type Instruction,
  isAccessChain,
  Op,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";

/**
 * A logical pointer that is passed to a function must be a variable or a parameter. Where one is an access chain into
 * a local, this passes a new variable instead, copied in before the call and out after it as HLSL's `inout` is.
 */
export const copyChainArguments: FunctionPass = functionPass("fix-func-call-param", (fn: Func): boolean => {
  const { module } = fn;
  if (!module.isStructured) return false;
  let changed = false;
  for (const call of bodyOf(fn)) {
    if (call.op !== Op.FunctionCall) continue;
    const [before, after] = [builderBefore(call), builderBefore(call.next as Instruction)];
    for (const use of call.operands()) {
      const chain = use.value;
      if (!isAccessChain(chain) || storageOf(chain) !== StorageClass.Function) continue;
      const temporary = fn.addVariable(module.create(Op.Variable, chain.type, [], [StorageClass.Function]));
      before.store(temporary, before.load(chain));
      after.store(chain, after.load(temporary));
      use.set(temporary);
      changed = true;
    }
  }
  return changed;
});
