import {
  Decoration,
  FunctionParameterAttribute,
  type Instruction,
  isPointerType,
  Op,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { texelsKey } from "../memory/texels.js";
import { argumentKey, contentsOf, holdsParameters } from "../program/keys.js";
import type { Program } from "../program/program.js";

function isRestricted({ decorations }: Instruction): boolean {
  return decorations.some(
    ({ kind, literals }): boolean =>
      kind === Decoration.Restrict ||
      (kind === Decoration.FuncParamAttr && literals[0] === FunctionParameterAttribute.NoAlias),
  );
}

/** The keys of memories that a host may bind to one and the same: all buffers, and the storage images of each type. */
export function aliasGroupsOf({ traits, library, root }: Program): string[][] {
  const groups = new Map<Instruction | "buffers", Set<string>>();
  const add = (kind: Instruction | "buffers", key: string): void => {
    groups.set(kind, (groups.get(kind) ?? new Set<string>()).add(key));
  };
  for (const variable of traits.variables) {
    const [{ key }, type] = [library.identityOf(variable), contentsOf(variable)];
    if (!type || !key.startsWith("binding") || isRestricted(variable) || isRestricted(type)) continue;
    if (type.op === Op.TypeStruct && !holdsParameters(variable)) add("buffers", key);
    else if (type.op === Op.TypeImage && type.literal(4) === 2) add(type, texelsKey(key));
  }
  for (const [index, parameter] of root.parameters.entries()) {
    const isBuffer = isPointerType(parameter.valueType) && storageOf(parameter) === StorageClass.CrossWorkgroup;
    if (isBuffer && !isRestricted(parameter)) add("buffers", argumentKey(index));
  }
  return [...groups.values()].filter(({ size }): boolean => size > 1).map((keys): string[] => [...keys]);
}
