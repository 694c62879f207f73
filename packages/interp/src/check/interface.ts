// What the host and the other stages rely on, as descriptions by key that can be compared as text.
import {
  BuiltIn,
  bodyOf,
  CallGraph,
  Decoration,
  decorationOf,
  type EntryPoint,
  ExecutionMode,
  type Func,
  hasDecoration,
  type Instruction,
  isArrayType,
  isPointerType,
  type Module,
  Op,
  opName,
  StorageClass,
  specIdOf,
  storageOf,
} from "@spirvana/ir";
import { enumerantName } from "@spirvana/ir/internal";
import type { Constants } from "../program/constants.js";
import { contentsOf, keyOf } from "../program/keys.js";
import type { Library, Program } from "../program/program.js";
import { laneTypeOf } from "../values/scalar-type.js";
import type { Finding } from "./finding.js";

const NOTHING: string = "nothing";

/** Those that change how a stage variable is matched, interpolated or captured. */
const STAGE_DECORATIONS: readonly Decoration[] = [
  Decoration.BuiltIn,
  Decoration.Location,
  Decoration.Component,
  Decoration.Flat,
  Decoration.NoPerspective,
  Decoration.Centroid,
  Decoration.Sample,
  Decoration.Patch,
  Decoration.Invariant,
  Decoration.PerPrimitiveEXT,
  Decoration.PerVertexKHR,
  Decoration.Stream,
  Decoration.XfbBuffer,
  Decoration.XfbStride,
  Decoration.Offset,
];

/** Inputs that a stage has whether or not it reads them, so that reading one asks nothing of anyone. */
const FREE_BUILT_INS: readonly (BuiltIn | undefined)[] = [
  BuiltIn.VertexIndex,
  BuiltIn.InvocationId,
  BuiltIn.TessCoord,
  BuiltIn.FragCoord,
  BuiltIn.GlobalInvocationId,
  BuiltIn.LaunchIdKHR,
];

function qualifiers({ decorations }: Instruction, member: number = -1): string {
  const texts = decorations
    .filter((annotation) => annotation.member === member && STAGE_DECORATIONS.includes(annotation.kind))
    .map(({ kind, literals }): string => `${[enumerantName("Decoration", kind), ...literals].join(" ")} `);
  return [...new Set(texts)].sort().join("");
}

/** With `members`, structs are spelled out. A buffer's are not: unused ones may go, and runs check the others. */
function describeType(constants: Constants, type: Instruction, members: boolean): string {
  const inner = (index: number): string => describeType(constants, type.arg(index), members);
  if (isPointerType(type)) return `${enumerantName("StorageClass", type.literal(0))} pointer`;
  if (isArrayType(type)) return `${inner(0)}[${type.op === Op.TypeArray ? constants.numberOf(type.arg1) : ""}]`;
  switch (type.op) {
    case Op.TypeVector:
    case Op.TypeMatrix:
      return `${inner(0)}x${type.literal(0)}`;
    case Op.TypeStruct:
      if (!members) return hasDecoration(type, Decoration.BufferBlock) ? "buffer block" : "block";
      return `{ ${type
        .args()
        .map((_, i): string => qualifiers(type, i) + inner(i))
        .join(", ")} }`;
    case Op.TypeSampledImage:
      return `sampled ${inner(0)}`;
    case Op.TypeImage:
      return `image(${[inner(0), ...type.literals].join(" ")})`;
    default:
      return laneTypeOf(type)?.name ?? opName(type.op).slice("OpType".length);
  }
}

type Descriptions = Map<string, Set<string>>;

function add(descriptions: Descriptions, key: string, text: string): void {
  descriptions.set(key, (descriptions.get(key) ?? new Set<string>()).add(text));
}

/** What every entry point of a module may rely on. An optimizer may drop any of it, and may add none. */
function resourcesOf(library: Library, isWanted: (inst: Instruction) => boolean = () => true): Descriptions {
  const constants = library.constants();
  const resources: Descriptions = new Map();
  for (const variable of library.variables.filter(isWanted)) {
    const [key, storage] = [keyOf(variable), storageOf(variable)];
    if (key === undefined || storage === StorageClass.Input || storage === StorageClass.Output) continue;
    const type = describeType(constants, contentsOf(variable) ?? variable.valueType, false);
    add(resources, key, `${enumerantName("StorageClass", storage)} ${type}`);
  }
  for (const inst of library.module.globals) {
    const id = inst.removed || !isWanted(inst) ? undefined : specIdOf(inst);
    if (id !== undefined)
      add(resources, `specialization constant ${id}`, describeType(constants, inst.valueType, true));
  }
  return resources;
}

function variablesOf({ entry, library }: Program, storage: StorageClass): Descriptions {
  const variables: Descriptions = new Map();
  for (const variable of entry.interface) {
    if (variable.removed || storageOf(variable) !== storage) continue;
    if (FREE_BUILT_INS.includes(decorationOf(variable, Decoration.BuiltIn)?.literals[0])) continue;
    const type = describeType(library.constants(), contentsOf(variable) ?? variable.valueType, true);
    add(
      variables,
      `${storage === StorageClass.Input ? "input" : "output"} ${keyOf(variable)}`,
      qualifiers(variable) + type,
    );
  }
  return variables;
}

/** What must be exactly the same. */
function contractOf(program: Program): Descriptions {
  const constants = program.library.constants();
  const contract = variablesOf(program, StorageClass.Output);
  if (program.hasWorkgroups)
    add(contract, "the workgroup size", program.localSize(constants, { localSize: [0, 0, 0] }).join(" x "));
  for (const mode of program.library.modesOf(program.entry)) {
    const [kind = 0, ...literals] = mode.literals;
    if (kind === ExecutionMode.LocalSize || kind === ExecutionMode.LocalSizeId) continue;
    const ids = mode
      .args()
      .slice(1)
      .map((id) => (id.type ? constants.numberOf(id) : describeType(constants, id, true)));
    add(
      contract,
      `execution mode ${enumerantName("ExecutionMode", kind)}`,
      [...literals, ...ids].join(" ") || "declared",
    );
  }
  program.root.parameters.forEach(({ valueType }: Instruction, index: number): void => {
    add(contract, `parameter ${index}`, describeType(constants, valueType, true));
  });
  return contract;
}

function firstMissing(
  from: Descriptions,
  within: Descriptions,
): [what: string, has: string, lacks: string] | undefined {
  for (const [key, texts] of from) {
    const missing = [...texts].find((text: string): boolean => !within.get(key)?.has(text));
    if (missing !== undefined) return [key, missing, [...(within.get(key) ?? [NOTHING])].join(" and ")];
  }
  return undefined;
}

function gained(before: Descriptions, after: Descriptions): Finding | undefined {
  const found = firstMissing(after, before);
  return found && { what: found[0], before: found[2], after: found[1] };
}

function lost(before: Descriptions, after: Descriptions): Finding | undefined {
  const found = firstMissing(before, after);
  return found && { what: found[0], before: found[1], after: found[2] };
}

function describeEntryPoints(entryPoints: readonly EntryPoint[]): Descriptions {
  const entries: Descriptions = new Map();
  for (const { name, model } of entryPoints) {
    add(entries, `entry point ${JSON.stringify(name)}`, enumerantName("ExecutionModel", model));
  }
  return entries;
}

/** A test for the globals that the code of a module's namesakes of these entry points leads to. */
function usedBy(module: Module, chosen: readonly EntryPoint[]): (inst: Instruction) => boolean {
  const roots = module.entryPoints
    .filter((entry): boolean => chosen.some(({ name, model }): boolean => name === entry.name && model === entry.model))
    .map((entry): Func => module.functionOf(entry.function));
  const used = new Set([...new CallGraph(module).reachableFrom(roots)].flatMap(bodyOf));
  for (const inst of used) for (const value of inst.args()) used.add(value);
  return (inst: Instruction): boolean => used.has(inst);
}

/** If some entry points are `chosen`, the second module must have those, and its others do not matter. */
export function compareModuleInterfaces(
  before: Library,
  after: Library,
  chosen?: readonly EntryPoint[],
): Finding | undefined {
  const first = describeEntryPoints(chosen ?? before.module.entryPoints);
  const second = describeEntryPoints(after.module.entryPoints);
  return (
    lost(first, second) ??
    (chosen ? undefined : gained(first, second)) ??
    gained(resourcesOf(before), resourcesOf(after, chosen && usedBy(after.module, chosen)))
  );
}

export function compareEntryInterfaces(before: Program, after: Program): Finding | undefined {
  const [first, second] = [contractOf(before), contractOf(after)];
  const inputs = (program: Program): Descriptions => variablesOf(program, StorageClass.Input);
  return lost(first, second) ?? gained(first, second) ?? gained(inputs(before), inputs(after));
}
