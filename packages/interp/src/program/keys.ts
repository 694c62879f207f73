// How the host and the other stages know a variable. Unlike ids and names, optimization must keep that.
import {
  Decoration,
  decorationOf,
  hasDecoration,
  type Instruction,
  nameOf,
  Op,
  pointeeOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { enumerantName, innermostElement, wordsToString } from "@spirvana/ir/internal";

/** The type that a variable holds, which an untyped one may leave open. */
export function contentsOf(variable: Instruction): Instruction | null {
  return variable.op === Op.Variable ? pointeeOf(variable.valueType) : (variable.optionalArg(0) ?? null);
}

export function initializerOf(variable: Instruction): Instruction | undefined {
  return variable.optionalArg(variable.op === Op.Variable ? 0 : 1);
}

function innermost(variable: Instruction): Instruction {
  return innermostElement(contentsOf(variable) ?? variable.valueType);
}

function placeOf(inst: Instruction, member?: number): string | undefined {
  const parameter = (kind: Decoration): number | undefined => decorationOf(inst, kind, member)?.literals[0];
  const [builtIn, location] = [parameter(Decoration.BuiltIn), parameter(Decoration.Location)];
  if (builtIn !== undefined) return `builtin ${enumerantName("BuiltIn", builtIn)}`;
  if (location === undefined) return undefined;
  const [component, index] = [parameter(Decoration.Component), parameter(Decoration.Index)];
  return `location ${location}${component ? ` component ${component}` : ""}${index ? ` index ${index}` : ""}`;
}

const ONE_OF_A_KIND: Readonly<Partial<Record<StorageClass, string>>> = {
  [StorageClass.PushConstant]: "push constants",
  [StorageClass.ShaderRecordBufferKHR]: "shader record",
  [StorageClass.IncomingRayPayloadKHR]: "incoming payload",
  [StorageClass.IncomingCallableDataKHR]: "incoming callable data",
  [StorageClass.HitAttributeKHR]: "hit attributes",
  [StorageClass.TaskPayloadWorkgroupEXT]: "task payload",
};

/** A global variable's key, or `undefined` if nothing outside the module can refer to it. */
export function keyOf(variable: Instruction): string | undefined {
  const storage = storageOf(variable);
  const only = ONE_OF_A_KIND[storage];
  if (only) return only;
  if (storage === StorageClass.Input || storage === StorageClass.Output) {
    const place = placeOf(variable) ?? placeOf(innermost(variable), 0) ?? `variable ${nameOf(variable) ?? ""}`;
    return place;
  }
  const binding = decorationOf(variable, Decoration.Binding)?.literals[0];
  const set = decorationOf(variable, Decoration.DescriptorSet)?.literals[0] ?? 0;
  if (binding !== undefined) return `binding ${set}.${binding}`;
  const linkage = decorationOf(variable, Decoration.LinkageAttributes);
  if (linkage) return `global ${wordsToString(linkage.literals)}`;
  const isUniform = [StorageClass.Uniform, StorageClass.UniformConstant, StorageClass.StorageBuffer].includes(storage);
  if (!isUniform || initializerOf(variable)) return undefined;
  return `uniform ${placeOf(variable) ?? nameOf(variable) ?? ""}`;
}

/** What the source calls a variable. A block without an instance name goes by its own. */
export function sourceNameOf(variable: Instruction): string {
  return nameOf(variable) || blockNameOf(variable);
}

export function blockNameOf(variable: Instruction): string {
  return nameOf(innermost(variable)) ?? "";
}

/** Whether a variable holds what the host sets for a whole draw or dispatch, and no shader can write. */
export function holdsParameters(variable: Instruction): boolean {
  const storage = storageOf(variable);
  if (storage === StorageClass.Uniform) return !hasDecoration(innermost(variable), Decoration.BufferBlock);
  return storage === StorageClass.PushConstant || storage === StorageClass.ShaderRecordBufferKHR;
}

export function argumentKey(index: number): string {
  return `argument ${index}`;
}

/** The key of one invocation's or workgroup's own copy. */
export function keyOfCopy(key: string, index: number): string {
  return index === 0 || key === "" ? key : `${key} #${index}`;
}
