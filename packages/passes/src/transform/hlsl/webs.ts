import { type Block, type Instruction, isPointerType, type Module, Op, type Use } from "@spirvana/ir";
import { inheritNonUniform } from "../annotations.js";
import { cannotBeChosen } from "../resources/handles.js";

/** A merge, which is a phi or a select, with the merges that feed it. */
export type Web = ReadonlySet<Instruction>;

/** A select that goes lane by lane is not one. */
export function isMerge({ op, arg0 }: Instruction): boolean {
  return op === Op.Phi || (op === Op.Select && arg0.valueType.op === Op.TypeBool);
}

export function isHandleMerge(module: Module, inst: Instruction): boolean {
  return isMerge(inst) && cannotBeChosen(module, inst.valueType);
}

function choicesOf(merge: Instruction): readonly Use[] {
  return merge.operands().slice(merge.op === Op.Phi ? 0 : 1);
}

export function webOf(start: Instruction): Web {
  const web = new Set([start]);
  for (const merge of web) for (const { value } of choicesOf(merge)) if (isMerge(value)) web.add(value);
  return web;
}

/** Whether a value stands for none. On an edge where nobody reads it, a pointer is null. */
export function isUnset({ op, valueType }: Instruction): boolean {
  return op === Op.Undef || (op === Op.ConstantNull && isPointerType(valueType));
}

/** The defined values that enter a web. */
export function sourcesOf(web: Web): Instruction[] {
  const entering = new Set([...web].flatMap(choicesOf).map(({ value }: Use): Instruction => value));
  return [...entering].filter((value: Instruction): boolean => !web.has(value) && !isUnset(value));
}

/** For each merge of a web, one that makes the same choice among what `translate` gives for the values that enter. */
export function mirror(
  module: Module,
  web: Web,
  type: Instruction,
  translate: (entering: Instruction) => Instruction | undefined,
): Map<Instruction, Instruction> {
  const twins = new Map<Instruction, Instruction>();
  for (const merge of web) twins.set(merge, module.create(merge.op, type, merge.args()));
  for (const [merge, twin] of twins) {
    (merge.block as Block).insert(twin, merge).location = merge.location;
    inheritNonUniform(twin, [merge]);
    for (const use of choicesOf(twin))
      use.set(twins.get(use.value) ?? translate(use.value) ?? module.constants.undef(type));
  }
  return twins;
}
