import {
  BuiltIn,
  chooseEntryPoint,
  Decoration,
  decorationOf,
  type EntryPoint,
  hasDecoration,
  type Instruction,
  isVariable,
  type Module,
  Op,
  SpirvError,
  undecorate,
} from "@spirvana/ir";
import { enumerantName, isExported } from "@spirvana/ir/internal";
import { deadGlobals } from "../../optimizing/dead/dead-globals.js";
import { deadFunctions } from "../../optimizing/functions/dead-functions.js";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { trimCapabilities } from "../capabilities/trim.js";

/**
 * Keeps the entry point that `NAME` or `NAME:NEW` chooses, with only the code, variables and capabilities that it needs.
 * If several stages have that name they all stay.
 */
export function keepEntryPoint(choice: string): ModulePass {
  return modulePass("entry-point", (module: Module, context: PassContext): boolean => {
    const { name, newName } = chooseEntryPoint(module, choice);
    const kept = module.entryPoints.filter((entry): boolean => entry.name === name);
    if (kept.length === 0) {
      const names = module.entryPoints.map((entry): string => JSON.stringify(entry.name)).join(", ");
      throw new SpirvError("invalid", `there is no entry point ${JSON.stringify(name)}: it has ${names || "none"}`);
    }
    const stages = kept.map(({ model }): string | undefined => enumerantName("ExecutionModel", model));
    if (kept.length > 1)
      context.warn(`${JSON.stringify(name)} names several stages, which all stay: ${stages.join(", ")}`);
    module.entryPoints = kept.map((entry): EntryPoint => ({ ...entry, name: newName }));
    dropOtherRoots(module);
    context.run(deadFunctions);
    dropOtherVariables(module);
    context.run(deadGlobals);
    context.run(trimCapabilities);
    return true;
  });
}

/** Takes away the other entry points' modes, the exports, and a workgroup size that no stage is left to have. */
function dropOtherRoots(module: Module): void {
  const functions = new Set(module.entryPoints.map((entry): Instruction => entry.function));
  for (const mode of module.modes)
    if (mode.optionalArg(0)?.op === Op.Function && !functions.has(mode.arg0)) mode.remove();
  module.modes = module.modes.filter(({ removed }): boolean => !removed);
  const hasWorkgroups = module.entryPoints.some(({ model }): boolean =>
    /Compute|Kernel|Task|Mesh/.test(enumerantName("ExecutionModel", model) ?? ""),
  );
  for (const inst of module.globals.concat(module.functions.map((fn): Instruction => fn.definition))) {
    if (isExported(inst)) undecorate(inst, Decoration.LinkageAttributes);
    const isSize = decorationOf(inst, Decoration.BuiltIn)?.literals[0] === BuiltIn.WorkgroupSize;
    if (isSize && !hasWorkgroups && !isVariable(inst)) undecorate(inst, Decoration.BuiltIn);
  }
}

/** Outputs and the like count as live while they are declared, whoever they belong to. Resources may be preserved. */
function dropOtherVariables({ globals, entryPoints }: Module): void {
  const listed = new Set(entryPoints.flatMap((entry): Instruction[] => entry.interface));
  for (const inst of globals.toReversed()) {
    if (isVariable(inst) && !inst.isUsed && !listed.has(inst) && !hasDecoration(inst, Decoration.Binding))
      inst.remove();
  }
}
