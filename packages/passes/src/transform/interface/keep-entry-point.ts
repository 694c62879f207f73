import {
  BuiltIn,
  bodyOf,
  constantIndex,
  Decoration,
  decorationOf,
  type EntryPoint,
  hasDecoration,
  type Instruction,
  isVariable,
  type Module,
  Op,
  SpirvError,
  StorageClass,
  storageOf,
  undecorate,
} from "@spirvana/ir";
import { chooseEntryPoint, enumerantName, isExported } from "@spirvana/ir/internal";
import { deadGlobals } from "../../optimizing/dead/dead-globals.js";
import { deadFunctions } from "../../optimizing/functions/dead-functions.js";
import { type ModulePass, modulePass, type PassContext } from "../../runner/pass.js";
import { trimCapabilities } from "../capabilities/trim.js";

/** What a ray stage exchanges with others. */
const RAY_DATA: readonly StorageClass[] = [
  StorageClass.RayPayloadKHR,
  StorageClass.IncomingRayPayloadKHR,
  StorageClass.HitAttributeKHR,
  StorageClass.CallableDataKHR,
  StorageClass.IncomingCallableDataKHR,
];

/** These name their ray data by its location, so that it has no use. */
const BY_LOCATION: readonly Op[] = [Op.TraceNV, Op.TraceMotionNV, Op.ExecuteCallableNV];

/**
 * Keeps the entry point that `NAME[@STAGE][:NEW]` chooses, with only the code, variables and capabilities that it
 * needs. If several stages have that name and none is given, they all stay.
 */
export function keepEntryPoint(choice: string): ModulePass {
  return modulePass("entry-point", (module: Module, context: PassContext): boolean => {
    const { name, stage, newName, entryPoints: kept } = chooseEntryPoint(module, choice);
    if (kept.length === 0) {
      const subject = JSON.stringify(stage === undefined ? name : `${name}@${stage}`);
      throw new SpirvError("invalid", `there is no entry point ${subject}: it has ${spell(module.entryPoints)}`);
    }
    if (kept.length > 1) context.warn(`several entry points stay, of which you can name one: ${spell(kept)}`);
    const others = module.entryPoints.filter((entry): boolean => !kept.includes(entry));
    module.entryPoints = kept.map((entry): EntryPoint => ({ ...entry, name: newName }));
    dropOtherRoots(module);
    context.run(deadFunctions);
    dropOtherVariables(module, context.options.preserveInterface ? [] : others);
    context.run(deadGlobals);
    context.run(trimCapabilities);
    return true;
  });
}

function spell(entryPoints: readonly EntryPoint[]): string {
  const choices = entryPoints.map(({ name, model }): string => `${name}@${enumerantName("ExecutionModel", model)}`);
  return choices.map((choice): string => JSON.stringify(choice)).join(", ") || "none";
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

/**
 * Outputs and the like count as live while they are declared, whoever they belong to. Resources may be preserved.
 * Older compilers list all ray data for every entry point, so being listed there too does not make it this one's.
 */
function dropOtherVariables(module: Module, others: readonly EntryPoint[]): void {
  const listedBy = (entries: readonly EntryPoint[]): Set<Instruction> =>
    new Set(entries.flatMap((entry): Instruction[] => entry.interface));
  const [here, elsewhere] = [listedBy(module.entryPoints), listedBy(others)];
  const locations = module.functions
    .flatMap(bodyOf)
    .filter(({ op }): boolean => BY_LOCATION.includes(op))
    .map((inst): number | undefined => constantIndex(inst.arg(inst.argCount - 1)));
  const isOwn = (variable: Instruction): boolean => {
    if (!RAY_DATA.includes(storageOf(variable))) return here.has(variable);
    const location = decorationOf(variable, Decoration.Location)?.literals[0];
    const isNamed = location !== undefined && locations.some((each): boolean => (each ?? location) === location);
    return isNamed || (here.has(variable) && !elsewhere.has(variable));
  };
  for (const inst of module.globals.toReversed()) {
    if (isVariable(inst) && !inst.isUsed && !isOwn(inst) && !hasDecoration(inst, Decoration.Binding)) inst.remove();
  }
}
