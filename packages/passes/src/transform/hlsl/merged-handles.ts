import {
  type Block,
  bodyOf,
  type Func,
  type Instruction,
  isAccessChain,
  isArrayType,
  isConstant,
  type Module,
  Op,
  pointeeOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { sameWords } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { pointee, typeThrough } from "../../shared/memory/accesses.js";
import { keepBesideUsers } from "../../shared/values/forward.js";
import { inheritNonUniform, isNonUniform } from "../annotations.js";
import { derivesHandle } from "../resources/handles.js";
import { choosesAlike } from "./uniformity.js";
import { isHandleMerge, mirror, sourcesOf, type Web, webOf } from "./webs.js";

/**
 * Removes phis and selects of images, samplers and pointers, by choosing among their ingredients instead.
 *
 * If all that enters a web is made by the same operation, the web is rebuilt on the operands and the operation follows
 * it. That repeats until a variable is reached, so a choice between elements of one array ends as a choice of index.
 * What is left, such as a choice between two variables, is for `branchOnChoices`.
 */
export const sinkMergedHandles: FunctionPass = functionPass("sink-merged-handles", (fn: Func): boolean => {
  const { module } = fn;
  // The last first, since its web holds those that feed it.
  const pending = bodyOf(fn).reverse();
  const seen = new Set<Instruction>();
  let changed = false;
  for (const start of pending) {
    if (seen.has(start) || !isHandleMerge(module, start)) continue;
    const web = webOf(start);
    for (const merge of web) seen.add(merge);
    const made = sink(module, web, derivesHandle);
    changed ||= made !== null;
    for (const merge of made ?? []) pending.push(merge);
  }
  return changed;
});

/** Returns the merges that took the web's place, or null if it stays. */
export function sink(module: Module, web: Web, isRepeatable: (inst: Instruction) => boolean): Instruction[] | null {
  const sources = sourcesOf(web);
  const [first] = sources;
  if (!first) return null;
  if (sources.length === 1 && (!first.block || first.op === Op.Variable)) {
    for (const merge of web) merge.replaceWith(first);
    return [];
  }
  if (!sources.every((source): boolean => !!source.block && isRepeatable(source) && isAlike(source, first)))
    return null;
  if (wouldSpreadDescriptors(web, sources)) return null;

  const operands = first.args().map((arg: Instruction, index: number): Map<Instruction, Instruction> | null => {
    if (!arg.block && sources.every((source: Instruction): boolean => source.arg(index) === arg)) return null;
    return mirror(module, web, arg.valueType, (source): Instruction | undefined => source.optionalArg(index));
  });
  const model = sources.find(isNonUniform) ?? first;
  for (const merge of web) {
    const block = merge.block as Block;
    const args = operands.map((merges, index: number): Instruction => merges?.get(merge) ?? first.arg(index));
    const sunk = block.insert(module.copy(model, args), merge.op === Op.Phi ? block.firstOrdinary : merge);
    inheritNonUniform(sunk, [merge]);
    merge.replaceWith(sunk);
    if (sunk.op === Op.SampledImage) keepBesideUsers(module, sunk);
  }
  return operands.flatMap((merges): Instruction[] => [...(merges?.values() ?? [])]);
}

/** Whether one instruction, given merges of their operands, could stand for both. */
export function isAlike(source: Instruction, first: Instruction): boolean {
  if (source === first) return true;
  if (source.op !== first.op || source.argCount !== first.argCount || !source.block || source.op === Op.Variable)
    return false;
  if (!sameWords(source.literals, first.literals)) return false;
  return source.everyArg((value, index: number): boolean => {
    const other = first.arg(index);
    if (value === other || value.type !== other.type || value.type === null) return value === other;
    if (!isConstant(value) || source.op === Op.ImageTexelPointer) return true;
    // The index of a member has to stay a constant.
    return (
      isAccessChain(source) && typeThrough(pointee(source.arg0), source.args().slice(1, index)).op !== Op.TypeStruct
    );
  });
}

/** An index into descriptors must be the same in all invocations unless it is `NonUniform`, and a choice may not be. */
function wouldSpreadDescriptors(web: Web, sources: readonly Instruction[]): boolean {
  const [first] = sources as [Instruction];
  if (!isAccessChain(first) || !indexesDescriptors(first)) return false;
  const hasSameIndices = (source: Instruction): boolean =>
    source.everyArg((value, index: number): boolean => index === 0 || value === first.arg(index));
  return !sources.every(hasSameIndices) && ![...web, ...sources].some(isNonUniform) && !choosesAlike(web, "all");
}

function indexesDescriptors({ arg0: base }: Instruction): boolean {
  const storage = storageOf(base);
  const isBuffer = storage === StorageClass.Uniform || storage === StorageClass.StorageBuffer;
  const type = pointeeOf(base.valueType) as Instruction;
  return storage === StorageClass.UniformConstant || (isBuffer && isArrayType(type) && type.decorations.length === 0);
}
