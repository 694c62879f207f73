import {
  type Block,
  decideBranch,
  ExecutionMode,
  type Func,
  type Instruction,
  type Module,
  Op,
  repairStructure,
  verify,
} from "@spirvana/ir";
import { OptionError } from "../../runner/options.js";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";

const EXTENSION: string = "SPV_KHR_maximal_reconvergence";

/** Gives every entry point the mode `MaximallyReconvergesKHR`, for `add`, or takes it away, for `remove`. */
export function modifyMaximalReconvergence(action: string): ModulePass {
  if (action !== "add" && action !== "remove") throw new OptionError(`expected add or remove, but found ${action}`);
  return modulePass("modify-maximal-reconvergence", action === "add" ? add : remove);
}

function isTheMode({ op, literals }: Instruction): boolean {
  return op === Op.ExecutionMode && literals[0] === ExecutionMode.MaximallyReconvergesKHR;
}

function add(module: Module, context: PassContext): boolean {
  if (!module.isStructured) {
    context.warn("only shaders can ask for maximal reconvergence, so this kernel is unchanged");
    return false;
  }
  const lacking = new Set(module.entryPoints.map((entry): Instruction => entry.function));
  for (const mode of module.modes.filter(isTheMode)) lacking.delete(mode.arg0);
  if (lacking.size === 0) return false;
  module.extensions.add(EXTENSION);
  module.functions.forEach(dropIdleConditions);
  for (const definition of lacking) {
    module.modes.push(module.create(Op.ExecutionMode, null, [definition], [ExecutionMode.MaximallyReconvergesKHR]));
  }
  // The mode has rules for control flow, and breaking them is the input's fault.
  verify(module, context.options);
  return true;
}

/** Under the mode, the two labels of a branch must differ. */
function dropIdleConditions(fn: Func): void {
  const idle = fn.blocks.filter(
    ({ terminator, successors }): boolean => terminator.op === Op.BranchConditional && successors.length === 1,
  );
  for (const block of idle) decideBranch(block, block.successors[0] as Block);
  if (idle.length !== 0) repairStructure(fn);
}

function remove(module: Module): boolean {
  const modes = module.modes.filter(isTheMode);
  for (const mode of modes) mode.remove();
  module.modes = module.modes.filter((mode: Instruction): boolean => !mode.removed);
  return module.extensions.delete(EXTENSION) || modes.length !== 0;
}
