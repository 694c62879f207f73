// LLVM writes each kernel twice: as an entry point, and as a function that other modules may call. Once the first has
// inlined the second, no entry point reaches the second.
import {
  Capability,
  Decoration,
  decorationOf,
  type EntryPoint,
  ExecutionModel,
  type Func,
  type Instruction,
  isPointerType,
  type Module,
  Op,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { isExported, wordsToString } from "@spirvana/ir/internal";

const FROM_HOST: readonly StorageClass[] = [
  StorageClass.CrossWorkgroup,
  StorageClass.Workgroup,
  StorageClass.UniformConstant,
];

function isLikeKernel({ hasBody, definition, parameters }: Func): boolean {
  const isArgument = (parameter: Instruction): boolean =>
    !isPointerType(parameter.valueType) || FROM_HOST.includes(storageOf(parameter));
  return hasBody && isExported(definition) && definition.valueType.op === Op.TypeVoid && parameters.every(isArgument);
}

/** The exported functions that can run as kernels, as entry points named `export NAME`. */
export function exportedKernelsOf({ capabilities, functions }: Module): EntryPoint[] {
  if (!capabilities.has(Capability.Kernel)) return [];
  return functions.filter(isLikeKernel).map(({ definition }: Func): EntryPoint => {
    const name = wordsToString(decorationOf(definition, Decoration.LinkageAttributes)?.literals ?? []);
    return { model: ExecutionModel.Kernel, name: `export ${name}`, function: definition, interface: [] };
  });
}
