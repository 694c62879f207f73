import {
  builderBefore,
  Decoration,
  type Instruction,
  instructionsOf,
  isPointerType,
  type Module,
  Op,
} from "@spirvana/ir";
import { callsOf, sameDecorations, sameWords, settleGlobals, spellAnnotation, surviving } from "@spirvana/ir/internal";
import { spellType } from "../spell-type.js";
import type { Binding, LinkSymbol } from "./symbols.js";

/** Two declarations that must become one. */
type Pair = readonly [Instruction, Instruction];

/**
 * Says how the two sides of each binding differ. If none do, it makes each use of the one a use of the other, and
 * merges the types that they were declared with.
 */
export function bindAll(module: Module, bindings: readonly Binding[], allowPointerMismatch: boolean): string[] {
  const equal = new Map<string, Pair>();
  const problems = bindings.flatMap(({ from, to }: Binding): string | [] => {
    const pairs = typePairs(from.inst, to.inst, allowPointerMismatch);
    if (!pairs || !areAlike(pairs, equal)) return `${describe(from)}, but ${spellType(typeOf(to.inst))} in ${to.file}`;
    if (decorationsOf(from) === decorationsOf(to)) return [];
    return `${JSON.stringify(from.name)} has other decorations in ${from.file} than in ${to.file}`;
  });
  if (problems.length !== 0) return problems;
  mergeAll(module, [...equal.values()]);
  for (const { from, to } of bindings) replace(module, from.inst, to.inst);
  for (const entry of module.entryPoints) entry.interface = entry.interface.flatMap((each) => surviving(each) ?? []);
  settleGlobals(module);
  return [];
}

function describe({ name, inst, file }: LinkSymbol): string {
  return `${JSON.stringify(name)} is ${spellType(typeOf(inst))} in ${file}`;
}

function typeOf(symbol: Instruction): Instruction {
  return symbol.op === Op.Function ? symbol.arg0 : symbol.valueType;
}

function decorationsOf({ inst }: LinkSymbol): string {
  const others = inst.decorations.filter(({ kind }): boolean => kind !== Decoration.LinkageAttributes);
  return others.map(spellAnnotation).sort().join();
}

/** The types that must be the same for one symbol to stand for another, unless they cannot be. */
function typePairs(from: Instruction, to: Instruction, allowPointerMismatch: boolean): Pair[] | undefined {
  const [left, right] = [typeOf(from), typeOf(to)];
  if (!allowPointerMismatch || from.op !== Op.Function || to.op !== Op.Function) return [[left, right]];
  if (left.argCount !== right.argCount) return undefined;
  const mayBeCast = ([a, b]: Pair, index: number): boolean =>
    index !== 0 && isPointerType(a) && isPointerType(b) && a.literal(0) === b.literal(0);
  return partPairs(left, right).filter((pair, index): boolean => !mayBeCast(pair, index));
}

function partPairs(left: Instruction, right: Instruction): Pair[] {
  return left.args().map((part, index): Pair => [part, right.arg(index)]);
}

/** Compares by shape and layout, but not by name. A pair is taken as equal once it is met, so cycles end. */
function areAlike(pending: Pair[], equal: Map<string, Pair>): boolean {
  const assumed = new Map<string, Pair>();
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [left, right] = pair;
    const key = `${left.id} ${right.id}`;
    if (left === right || equal.has(key) || assumed.has(key)) continue;
    if (left.op !== right.op || left.argCount !== right.argCount) return false;
    if (!sameWords(left.literals, right.literals) || !sameDecorations(left, right)) return false;
    assumed.set(key, pair);
    if (left.type !== null) pending.push([left.type, right.valueType]);
    for (const parts of partPairs(left, right)) pending.push(parts);
  }
  for (const [key, pair] of assumed) equal.set(key, pair);
  return true;
}

/** The earlier module's declaration stays, so that a cycle of types keeps the forward pointer that breaks it. */
function mergeAll(module: Module, pairs: readonly Pair[]): void {
  for (const pair of pairs) {
    const [kept, merged] = pair.map((inst) => surviving(inst) as Instruction).sort((a, b): number => a.id - b.id);
    if (!kept || !merged || kept === merged) continue;
    for (const user of merged.users()) if (user.op === Op.TypeForwardPointer) user.remove();
    merged.replaceWith(kept);
  }
  settleGlobals(module);
  for (const inst of instructionsOf(module)) {
    if (inst.op === Op.CopyLogical && inst.type === inst.arg0.type) inst.rewrite(Op.CopyObject, [inst.arg0]);
  }
}

function replace(module: Module, from: Instruction, to: Instruction): void {
  const fn = from.op === Op.Function ? module.functionOf(from) : undefined;
  for (const call of fn ? callsOf(fn) : []) {
    const args = module.functionOf(to).parameters.map(({ valueType }, index): Instruction => {
      const given = call.arg(index + 1);
      return given.type === valueType ? given : builderBefore(call).emitAs(valueType, Op.Bitcast, [given]);
    });
    call.rewrite(Op.FunctionCall, [to, ...args]);
  }
  from.replaceWith(to);
  if (fn) module.removeFunction(fn);
}
