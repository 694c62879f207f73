import { constantIndex, type Instruction, isAccessChain, type Module, Op, widthOf } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";

/**
 * Spells each constant index one way. Signedness means nothing to an index, but compilers use both, which costs a
 * second constant for each value and often a type that nothing else needs. A shader's are 32 bits wide, since naga
 * reads no others.
 */
export const unifyIndices: ModulePass = modulePass("unify-indices", (module): boolean => {
  let changed = module.isStructured && resizeIndices(module);
  const constants = module.globals.filter(isIndexLike);
  const needed = new Map<number, Instruction>();
  for (let i = 0; i < constants.length; i++) {
    const constant = constants[i] as Instruction;
    if (isNeeded(constant)) needed.set(constant.literal(0), constant);
  }
  const anyNeeded = needed.values().next().value;
  const type = module.globals.find(isUsedWord) ?? (anyNeeded ?? constants[0])?.type;
  for (let i = 0; i < constants.length; i++) {
    const constant = constants[i] as Instruction;
    if (!type || isNeeded(constant)) continue;
    const chosen = needed.get(constant.literal(0)) ?? module.constants.scalar(type, constant.literal(0));
    if (chosen === constant) continue;
    constant.sendUsesTo(chosen);
    changed = true;
  }
  return changed;
});

function resizeIndices(module: Module): boolean {
  let changed = false;
  for (const constant of module.globals.filter(isOtherInteger)) {
    const value = constantIndex(constant) ?? Infinity;
    if (value >= 2 ** (Math.min(widthOf(constant.valueType), 32) - 1)) continue;
    for (const use of constant.uses()) {
      if (!isAccessChain(use.user)) continue;
      use.set(module.constants.scalar(module.types.int(32, false), value));
      changed = true;
    }
  }
  return changed;
}

function isOtherInteger({ op, type }: Instruction): boolean {
  return op === Op.Constant && type?.op === Op.TypeInt && !isWord(type);
}

function isNeeded(constant: Instruction): boolean {
  return constant.someUser((user): boolean => !isAccessChain(user));
}

function isUsedWord(inst: Instruction): boolean {
  return isWord(inst) && inst.isUsed;
}

function isIndexLike(inst: Instruction): boolean {
  if (inst.op !== Op.Constant || !inst.isUsed || inst.decorations.length !== 0) return false;
  return isWord(inst.valueType) && inst.literal(0) < 2 ** 31;
}

function isWord(type: Instruction): boolean {
  return type.op === Op.TypeInt && type.literal(0) === 32;
}
