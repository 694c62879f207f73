import { builderBefore, type Instruction, type Module, Op, partType } from "@spirvana/ir";
import { isTransparent, matchLogically } from "@spirvana/ir/internal";

/** Skips a copy of a copy, and builds a struct or array that is at once converted in its final type. */
export function foldCopyLogical(inst: Instruction): Instruction | null {
  const source = inst.arg0;
  if (!isTransparent(source)) return null;
  if (source.op === Op.CopyLogical) {
    if (source.arg0.type === inst.type) return source.arg0;
    inst.setArg(0, source.arg0);
    return inst;
  }
  if (source.op !== Op.CompositeConstruct || !source.hasOneUse) return null;
  const type = inst.valueType;
  // A part of another type needs a copy of its own, unless that folds away in turn.
  const needsCopy = (part: Instruction, index: number): boolean =>
    part.type !== partType(type, index) &&
    part.op !== Op.CopyLogical &&
    !(part.op === Op.CompositeConstruct && part.hasOneUse);
  if (source.args().filter(needsCopy).length > 1) return null;
  const builder = builderBefore(inst);
  inst.rewrite(
    Op.CompositeConstruct,
    source.args().map((part, index): Instruction => builder.copyAs(partType(type, index), part)),
  );
  return inst;
}

/** How many of a copy's uses are looked at. */
const MOST_USES: number = 4;

/** Where only a few parts of a copy are read, copies those parts, so that the whole need not be had. */
export function narrowCopyLogical(extract: Instruction, copy: Instruction): Instruction | null {
  let copiedParts = 0;
  const users = copy.users(MOST_USES + 1);
  if (users.length > MOST_USES) return null;
  for (const user of users) {
    if (user.op !== Op.CompositeExtract) return null;
    const isCopiedBack = user.hasOneUse && user.firstUser?.op === Op.CopyLogical;
    if (!isCopiedBack && user.type !== user.literals.reduce(partType, copy.arg0.valueType)) copiedParts++;
  }
  if (copiedParts > 1 || !isTransparent(copy)) return null;
  extract.rewrite(Op.CopyLogical, [builderBefore(extract).extract(copy.arg0, extract.literals)]);
  return extract;
}

/** Whether `OpCopyLogical` can turn a value of one type into the other. */
export function canCopyLogically({ version }: Module, from: Instruction, to: Instruction): boolean {
  return version >= 0x10400 && matchLogically(from, to);
}
