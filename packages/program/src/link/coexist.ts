// What a module says once for all its entry points, or in a way that a later version lacks, and must say otherwise
// when it is one part of a larger one.
import {
  BuiltIn,
  constantIndex,
  Decoration,
  decorate,
  decorationOf,
  type EntryPoint,
  ExecutionMode,
  ExecutionModel,
  hasDecoration,
  type Instruction,
  type Module,
  Op,
  SpirvError,
  StorageClass,
  storageOf,
  undecorate,
} from "@spirvana/ir";
import { innermostElement, sameDecorations, settleGlobals, surviving } from "@spirvana/ir/internal";
import { passesOf, runPasses } from "@spirvana/passes";

const WITH_WORKGROUPS: readonly ExecutionModel[] = [
  ExecutionModel.GLCompute,
  ExecutionModel.TaskEXT,
  ExecutionModel.MeshEXT,
  ExecutionModel.TaskNV,
  ExecutionModel.MeshNV,
];

export function hasWorkgroups({ model }: EntryPoint): boolean {
  return WITH_WORKGROUPS.includes(model);
}

function builtInOf(inst: Instruction): BuiltIn | undefined {
  return decorationOf(inst, Decoration.BuiltIn)?.literals[0];
}

/**
 * A constant that is the `WorkgroupSize` would size other modules' entry points too, so each of its own gets a mode.
 * It says whether that is `LocalSizeId`, as it must be for a size that can be specialized.
 */
export function confineWorkgroupSize(module: Module): boolean {
  const size = module.globals.find((inst) => inst.op !== Op.Variable && builtInOf(inst) === BuiltIn.WorkgroupSize);
  if (size === undefined) return false;
  const counts = size.args().flatMap((part): number | [] => constantIndex(part) ?? []);
  if (size.argCount !== 3) {
    throw new SpirvError("invalid", "its WorkgroupSize would apply to the other modules' entry points: specialize it");
  }
  undecorate(size, Decoration.BuiltIn);
  const isSize = ({ literals: [mode] }: Instruction): boolean =>
    mode === ExecutionMode.LocalSize || mode === ExecutionMode.LocalSizeId;
  const sized = new Set(module.entryPoints.filter(hasWorkgroups).map((entry): Instruction => entry.function));
  module.modes = module.modes.filter((mode): boolean => !(isSize(mode) && sized.has(mode.arg0)));
  for (const definition of sized) {
    module.modes.push(
      counts.length === 3
        ? module.create(Op.ExecutionMode, null, [definition], [ExecutionMode.LocalSize, ...counts])
        : module.create(Op.ExecutionModeId, null, [definition, ...size.args()], [ExecutionMode.LocalSizeId]),
    );
  }
  return sized.size !== 0 && counts.length !== 3;
}

/** SPIR-V 1.4 has no `BufferBlock`: such a buffer is a `Block` in the `StorageBuffer` class. */
export function upgradeBuffers(module: Module): void {
  const blocks = new Set(module.globals.filter((type): boolean => hasDecoration(type, Decoration.BufferBlock)));
  if (blocks.size === 0) return;
  for (const type of module.globals) {
    if (type.op !== Op.TypePointer || !blocks.has(innermostElement(type.arg0))) continue;
    type.literals = [StorageClass.StorageBuffer];
  }
  for (const inst of module.globals) if (inst.op === Op.Variable) inst.literals = [storageOf(inst)];
  for (const block of blocks) {
    undecorate(block, Decoration.BufferBlock);
    decorate(block, Decoration.Block);
  }
  settleGlobals(module);
  runPasses(module, passesOf(["--fix-storage-class"]));
}

/** An entry point may have each built-in only once, though its own code and a library's both declare it. */
export function mergeBuiltIns(module: Module): void {
  for (const entry of module.entryPoints) {
    const first = new Map<string, Instruction>();
    for (const variable of new Set(entry.interface.flatMap((each) => surviving(each) ?? []))) {
      if (builtInOf(variable) === undefined) continue;
      const key = `${builtInOf(variable)} ${variable.valueType.id}`;
      const earlier = first.get(key);
      if (earlier === undefined) first.set(key, variable);
      else if (sameDecorations(earlier, variable)) variable.replaceWith(earlier);
    }
  }
  for (const entry of module.entryPoints) {
    entry.interface = [...new Set(entry.interface.flatMap((each) => surviving(each) ?? []))];
  }
}
