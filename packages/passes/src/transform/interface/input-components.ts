import {
  type Annotation,
  constantIndex,
  Decoration,
  type EntryPoint,
  ExecutionModel,
  hasDecoration,
  type Instruction,
  isAccessChain,
  type Module,
  Op,
  partCount,
  StorageClass,
} from "@spirvana/ir";
import { settleGlobals } from "@spirvana/ir/internal";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { keepMembers } from "./members.js";

/**
 * Cuts the unread elements or members off the end of a vertex shader's input arrays and structs.
 *
 * The inputs of later stages stay, because their types must match the outputs of the stage before.
 */
export const trimVertexInputs: ModulePass = modulePass(
  "eliminate-dead-input-components",
  (module: Module, { options }: PassContext): boolean => {
    if (options.preserveInterface) return false;
    const inputs = new Set(module.entryPoints.flatMap((entry: EntryPoint): Instruction[] => entry.interface));
    for (const entry of module.entryPoints) {
      if (entry.model !== ExecutionModel.Vertex) for (const variable of entry.interface) inputs.delete(variable);
    }
    const changed = [...inputs].map((variable: Instruction): boolean => trim(module, variable)).includes(true);
    if (changed) settleGlobals(module);
    return changed;
  },
);

function trim(module: Module, variable: Instruction): boolean {
  if (variable.op !== Op.Variable || variable.literal(0) !== StorageClass.Input || variable.removed) return false;
  const type = variable.valueType.arg0;
  if ((type.op !== Op.TypeArray && type.op !== Op.TypeStruct) || hasDecoration(variable, Decoration.BuiltIn)) {
    return false;
  }
  if (type.decorations.some(({ kind }: Annotation): boolean => kind === Decoration.BuiltIn)) return false;
  let count = 1;
  for (const user of variable.users()) {
    const index = isAccessChain(user) && user.argCount > 1 ? constantIndex(user.arg1) : undefined;
    if (index === undefined) return false;
    count = Math.max(count, index + 1);
  }
  if (count >= (partCount(type) ?? 0)) return false;

  const shorter = module.copy(type);
  if (type.op === Op.TypeArray) shorter.setArg(1, module.constants.scalar(type.arg1.valueType, count));
  else keepMembers(shorter, [...Array(count).keys()]);
  variable.type = module.types.pointer(StorageClass.Input, module.addGlobal(shorter));
  return true;
}
