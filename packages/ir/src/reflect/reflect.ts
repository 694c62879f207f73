import { CallGraph } from "../analysis/call-graph.js";
import { storageOf } from "../analysis/pointers.js";
import { BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass } from "../grammar/generated/enums.js";
import { enumerantName } from "../grammar/operand-kinds.js";
import { hasDecoration, nameOf } from "../module/annotations.js";
import type { Func } from "../module/function.js";
import { type Instruction, isVariable } from "../module/instruction.js";
import type { EntryPoint, Module } from "../module/module.js";
import { innermostElement, isSigned, pointeeOf } from "../module/types.js";
import { floatSyntax, integerSyntax } from "../text/numbers.js";
import { decorationsOf, extentOf, scalarName, stageSlot } from "./data-types.js";
import { accessOf, descriptorKind } from "./descriptors.js";
import type {
  Binding,
  EntryPointInfo,
  Extent,
  Reflection,
  Resource,
  SpecConstant,
  StageVariable,
} from "./reflection.js";
import { StructTable } from "./struct-table.js";

const WORKGROUP_STAGES: readonly ExecutionModel[] = [
  ExecutionModel.GLCompute,
  ExecutionModel.Kernel,
  ExecutionModel.TaskNV,
  ExecutionModel.MeshNV,
  ExecutionModel.TaskEXT,
  ExecutionModel.MeshEXT,
];

/**
 * Describes a valid module as its host sees it: entry points, bindings, block layouts, push constants, stage inputs
 * and outputs, and specialization constants.
 *
 * @example
 * for (const { set, binding, kind } of reflect(decode(bytes)).bindings) console.log(set, binding, kind);
 */
export function reflect(module: Module): Reflection {
  const globals = module.globals.filter((inst: Instruction): boolean => !inst.removed);
  const variables = globals.filter(isVariable);
  const structs = new StructTable();
  const calls = new CallGraph(module);
  const reached = module.entryPoints.map(
    (entry): Set<Func> => calls.reachableFrom([module.functionOf(entry.function)]),
  );

  const resource = (variable: Instruction): Resource => {
    const users = [...new Set(variable.users().flatMap(({ block }): Func[] => (block ? [block.fn] : [])))];
    return {
      name: nameOf(variable) ?? null,
      type: structs.describe(contentOf(variable)),
      usedBy: reached.flatMap((functions, at): number[] =>
        users.some((fn): boolean => functions.has(fn)) ? [at] : [],
      ),
    };
  };
  const stageVariables = (entry: EntryPoint, storage: StorageClass): StageVariable[] =>
    inStorage(entry.interface, storage).map(
      (variable): StageVariable => ({
        name: nameOf(variable) ?? null,
        type: structs.describe(contentOf(variable)),
        ...stageSlot(decorationsOf(variable)),
      }),
    );
  const builtInSize = globals.find(
    (inst): boolean => !isVariable(inst) && decorationsOf(inst)(Decoration.BuiltIn) === BuiltIn.WorkgroupSize,
  );

  return {
    entryPoints: module.entryPoints.map(
      (entry): EntryPointInfo => ({
        name: entry.name,
        stage: enumerantName("ExecutionModel", entry.model),
        workgroupSize: workgroupSize(entry, builtInSize),
        inputs: stageVariables(entry, StorageClass.Input),
        outputs: stageVariables(entry, StorageClass.Output),
      }),
    ),
    bindings: variables
      .filter((variable): boolean => hasDecoration(variable, Decoration.Binding))
      .map((variable): Binding => binding(variable, resource(variable)))
      .sort((a, b): number => a.set - b.set || a.binding - b.binding),
    pushConstants: inStorage(variables, StorageClass.PushConstant).map(resource),
    specConstants: globals.flatMap(specConstant).sort((a, b): number => a.specId - b.specId),
    structs: structs.layouts(module),
  };
}

function inStorage(variables: readonly Instruction[], storage: StorageClass): Instruction[] {
  return [...new Set(variables)].filter((variable): boolean => !variable.removed && storageOf(variable) === storage);
}

/** An untyped variable names its content's type itself, or has none and is left with its pointer type. */
function contentOf(variable: Instruction): Instruction {
  return pointeeOf(variable.valueType) ?? variable.optionalArg(0) ?? variable.valueType;
}

function binding(variable: Instruction, resource: Resource): Binding {
  const read = decorationsOf(variable);
  const element = innermostElement(contentOf(variable));
  const kind = descriptorKind(variable, element);
  return {
    set: read(Decoration.DescriptorSet) ?? 0,
    binding: read(Decoration.Binding) as number,
    kind,
    access: accessOf(variable, element, kind),
    inputAttachmentIndex: read(Decoration.InputAttachmentIndex),
    ...resource,
  };
}

/** A constant that is decorated as the built-in takes precedence over execution modes. */
function workgroupSize(entry: EntryPoint, builtIn: Instruction | undefined): EntryPointInfo["workgroupSize"] {
  if (!WORKGROUP_STAGES.includes(entry.model)) return null;
  const mode = (kind: ExecutionMode): Instruction | undefined =>
    entry.function.users().find((user): boolean => !user.block && user.literals[0] === kind);
  const constants = builtIn?.args() ?? mode(ExecutionMode.LocalSizeId)?.args().slice(1);
  const literals = mode(ExecutionMode.LocalSize)?.literals.slice(1);
  const [x, y, z] = constants?.map(extentOf) ?? literals?.map((value): Extent => ({ value, specId: null })) ?? [];
  return x ? [x, y ?? x, z ?? x] : null;
}

function specConstant(inst: Instruction): SpecConstant[] {
  const specId = decorationsOf(inst)(Decoration.SpecId);
  if (specId === null || !inst.type) return [];
  return [{ name: nameOf(inst) ?? null, specId, scalar: scalarName(inst.type), defaultValue: defaultOf(inst) }];
}

function defaultOf({ op, valueType: type, literals }: Instruction): string {
  if (op !== Op.SpecConstant) return String(op === Op.SpecConstantTrue);
  const [width = 0, encoding] = type.literals;
  const syntax = type.op === Op.TypeInt ? integerSyntax(width, isSigned(type)) : floatSyntax(width, encoding);
  return syntax?.print(Uint32Array.from(literals)) ?? literals.map((word): string => `!${word}`).join(" ");
}
