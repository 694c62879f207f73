import { type Instruction, isAccessChain, Op } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../runner/pass.js";

/**
 * Spells each constant index one way. Signedness means nothing to an index, but compilers use both, which costs a
 * second constant for each value and often a type that nothing else needs.
 */
export const unifyIndices: ModulePass = modulePass("unify-indices", (module): boolean => {
  const constants = module.globals.filter(isIndexLike);
  const isNeeded = (constant: Instruction): boolean => !constant.users().every(isAccessChain);
  const needed = new Map(
    constants.filter(isNeeded).map((constant): [number, Instruction] => [constant.literal(0), constant]),
  );
  const [anyNeeded] = needed.values();
  const type = module.globals.find((inst): boolean => isWord(inst) && inst.isUsed) ?? (anyNeeded ?? constants[0])?.type;
  let changed = false;
  for (const constant of constants) {
    if (!type || isNeeded(constant)) continue;
    const chosen = needed.get(constant.literal(0)) ?? module.constants.scalar(type, constant.literal(0));
    if (chosen === constant) continue;
    while (constant.firstUse) constant.firstUse.set(chosen);
    changed = true;
  }
  return changed;
});

function isIndexLike(inst: Instruction): boolean {
  if (inst.op !== Op.Constant || !inst.isUsed || inst.decorations.length !== 0) return false;
  return isWord(inst.valueType) && inst.literal(0) < 2 ** 31;
}

function isWord(type: Instruction): boolean {
  return type.op === Op.TypeInt && type.literal(0) === 32;
}
