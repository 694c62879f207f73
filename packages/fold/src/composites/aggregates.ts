import { builderBefore, type Instruction, type Module, Op, partCount } from "@spirvana/ir";
import { isConstantOrUndef, isPlainData, isTransparent, sameWords } from "@spirvana/ir/internal";
import { commonPrefix, typeAt } from "./extracts.js";
import { canCopyLogically } from "./logical-copies.js";

/** A construct costs a word for each part, so above this an insert is the smaller way to change one. */
const MOST_PARTS: number = 32;

/** A struct, array or matrix that is put together from all the parts of another is that other, or a copy of it. */
export function foldAggregateConstruct(module: Module, inst: Instruction): Instruction | null {
  const first = inst.optionalArg(0);
  if (first?.op !== Op.CompositeExtract || partCount(inst.valueType) !== inst.argCount) return null;
  const whole = first.arg0;
  const path = first.literals.slice(0, -1);
  const isPartInPlace = (value: Instruction, index: number): boolean =>
    value.op === Op.CompositeExtract &&
    value.arg0 === whole &&
    isTransparent(value) &&
    sameWords(value.literals, [...path, index]);
  if (!inst.everyArg(isPartInPlace)) return null;
  const type = typeAt(whole.valueType, path);
  if (type === inst.type) {
    if (path.length === 0) return whole;
    inst.rewrite(Op.CompositeExtract, [whole], path);
    return inst;
  }
  if (!canCopyLogically(module, type, inst.valueType)) return null;
  inst.rewrite(Op.CopyLogical, [builderBefore(inst).extract(whole, path)]);
  return inst;
}

export function foldAggregateInsert(module: Module, inst: Instruction): Instruction | null {
  const part = inst.arg0;
  const whole = inst.arg1;
  const path = inst.literals;
  if (part.op === Op.CompositeExtract && part.arg0 === whole && sameWords(part.literals, path)) return whole;
  if (whole.op === Op.CompositeInsert && commonPrefix(path, whole.literals) === path.length) {
    inst.setArg(1, whole.arg1);
    return inst;
  }
  const count = partCount(inst.valueType) ?? Infinity;
  if (count > MOST_PARTS || !isTransparent(whole)) return null;
  const parts = partsUnder(module, inst, count);
  if (parts === null) return null;
  const index = inst.literal(0);
  parts[index] = builderBefore(inst).insert(part, parts[index] as Instruction, path.slice(1));
  inst.rewrite(Op.CompositeConstruct, parts);
  return inst;
}

/** The top-level parts of what an insert changes, if all are at hand and a construct would cost no more. */
function partsUnder(module: Module, insert: Instruction, count: number): Instruction[] | null {
  let whole = insert.arg1;
  if (whole.op === Op.CompositeConstruct) return whole.hasOneUse ? whole.args() : null;
  const type = insert.valueType;
  if (isConstantOrUndef(whole) && isPlainData(module, type)) {
    // A matrix is nearly always filled in further, so that splitting off a column pays.
    if (insert.literals.length !== 1 && type.op !== Op.TypeMatrix) return null;
    return Array.from({ length: count }, (_, index): Instruction => module.constants.part(whole, index));
  }
  const parts = new Array<Instruction>(count);
  let found = 0;
  for (whole = insert; whole.op === Op.CompositeInsert && whole.literals.length === 1; whole = whole.arg1) {
    if (parts[whole.literal(0)] !== undefined || !isTransparent(whole)) return null;
    parts[whole.literal(0)] = whole.arg0;
    if (++found === count) return parts;
  }
  return null;
}
