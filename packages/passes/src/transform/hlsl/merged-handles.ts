import {
  type Block,
  bodyOf,
  Decoration,
  type Func,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isArrayType,
  isConstant,
  type Module,
  Op,
  sameWords,
  type Use,
} from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { keepBesideUsers } from "../../values/forward.js";
import { derivesHandle, holdsHandle } from "../resources/handles.js";

/**
 * Removes phis and selects of images, samplers and pointers, by choosing among their ingredients instead.
 *
 * Such merges that feed each other form a web. If all that enters a web is made by the same operation, the web is
 * rebuilt on the operands and the operation follows it. That repeats until a variable is reached, so a choice between
 * elements of one array ends as a choice of index. A choice between two variables stays.
 */
export const sinkMergedHandles: FunctionPass = functionPass("sink-merged-handles", (fn: Func): boolean => {
  // The last first, since its web holds those that feed it.
  const pending = bodyOf(fn).filter(isHandleMerge).reverse();
  const seen = new Set<Instruction>();
  let changed = false;
  for (const start of pending) {
    if (seen.has(start)) continue;
    const web = webOf(start);
    for (const merge of web) seen.add(merge);
    const made = sink(fn.module, web);
    changed ||= made !== null;
    for (const merge of made ?? []) if (isHandleMerge(merge)) pending.push(merge);
  }
  return changed;
});

function isHandleMerge({ op, type }: Instruction): boolean {
  return (op === Op.Phi || op === Op.Select) && holdsHandle(type as Instruction);
}

function choicesOf(merge: Instruction): readonly Use[] {
  return merge.operands().slice(merge.op === Op.Phi ? 0 : 1);
}

/** A merge and those that feed it. */
function webOf(start: Instruction): Set<Instruction> {
  const web = new Set([start]);
  for (const merge of web) for (const { value } of choicesOf(merge)) if (isHandleMerge(value)) web.add(value);
  return web;
}

/** Returns the merges that took the web's place, or null if it stays. */
function sink(module: Module, web: ReadonlySet<Instruction>): Instruction[] | null {
  const entering = [...web].flatMap(choicesOf).map(({ value }: Use): Instruction => value);
  const sources = [...new Set(entering)].filter((value): boolean => !web.has(value) && value.op !== Op.Undef);
  const [first] = sources;
  if (!first) return null;
  if (sources.length === 1 && (!first.block || first.op === Op.Variable)) {
    for (const merge of web) merge.replaceWith(first);
    return [];
  }
  if (!isRepeatable(first) || !sources.every((source: Instruction): boolean => isAlike(source, first))) return null;

  const operands = first.args().map((arg: Instruction, index: number): Map<Instruction, Instruction> | null => {
    const isShared = !arg.block && sources.every((source: Instruction): boolean => source.arg(index) === arg);
    return isShared ? null : mergeOperand(module, web, index, arg.valueType);
  });
  const model = sources.find((source: Instruction): boolean => hasDecoration(source, Decoration.NonUniform)) ?? first;
  for (const merge of web) {
    const block = merge.block as Block;
    const args = operands.map((merges, index: number): Instruction => merges?.get(merge) ?? first.arg(index));
    const sunk = block.insert(module.copy(model, args), merge.op === Op.Phi ? block.firstOrdinary : merge);
    merge.replaceWith(sunk);
    if (sunk.op === Op.SampledImage) keepBesideUsers(module, sunk);
  }
  return operands.flatMap((merges): Instruction[] => [...(merges?.values() ?? [])]);
}

function isRepeatable(inst: Instruction): boolean {
  return inst.block !== null && (derivesHandle(inst) || inst.op === Op.CompositeConstruct);
}

function isAlike(source: Instruction, first: Instruction): boolean {
  if (source.op !== first.op || source.argCount !== first.argCount || !isRepeatable(source)) return false;
  if (!sameWords(source.literals, first.literals)) return false;
  return source.everyArg((value, index: number): boolean => {
    const other = first.arg(index);
    if (value === other || value.type !== other.type) return value === other;
    if (!isAccessChain(source) || !isConstant(value)) return true;
    // The index of a member has to stay a constant.
    return index === 1 && isArrayType(source.arg0.valueType.arg0);
  });
}

/** For each merge of the web, a like one of its sources' operand at `index`. */
function mergeOperand(
  module: Module,
  web: ReadonlySet<Instruction>,
  index: number,
  type: Instruction,
): Map<Instruction, Instruction> {
  const twins = new Map<Instruction, Instruction>();
  for (const merge of web) twins.set(merge, module.emit(merge, merge.op, type, merge.args()));
  for (const twin of twins.values()) {
    for (const use of choicesOf(twin)) {
      const { value } = use;
      use.set(twins.get(value) ?? (value.op === Op.Undef ? module.constants.undef(type) : value.arg(index)));
    }
  }
  return twins;
}
