import {
  type Block,
  type Effects,
  type Instruction,
  isAccessChain,
  LIMITS,
  type Module,
  Motion,
  Op,
  StorageClass,
  storageOf,
  widthOf,
} from "@spirvana/ir";
import { containsType } from "@spirvana/ir/internal";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { emitChain, indexConstants } from "../../shared/memory/accesses.js";
import { removeUnused } from "../../shared/values/unused.js";

/** Loads only the parts that are read, where that takes fewer instructions or, for an aggregate, no more. */
export const narrowLoads: FunctionPass = functionPass("narrow-loads", (fn, { effects, worklist }): boolean => {
  const loads: Instruction[] = [];
  const { blocks } = fn;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i] as Block;
    if (!worklist.has(block)) continue;
    for (let inst = block.first; inst; inst = inst.next) {
      if (inst.op === Op.Load && inst.firstUser?.op === Op.CompositeExtract && pays(effects, inst)) loads.push(inst);
    }
  }
  if (loads.length === 0) return false;
  const motion = new Motion(fn, effects);
  for (let i = 0; i < loads.length; i++) narrow(fn.module, effects, motion, loads[i] as Instruction);
  return true;
});

function pays(effects: Effects, load: Instruction): boolean {
  const pointer = load.arg0;
  const { op } = load.valueType;
  if (op !== Op.TypeVector && op !== Op.TypeMatrix && op !== Op.TypeArray && op !== Op.TypeStruct) return false;
  let parts = 0;
  for (const user of load.users()) {
    if (user.op !== Op.CompositeExtract || pointer.argCount + user.literals.length > LIMITS.indices) return false;
    if (++parts > 2 && op !== Op.TypeStruct) return false;
  }
  const before = parts + (isAccessChain(pointer) && pointer.hasOneUse && pointer.decorations.length === 0 ? 2 : 1);
  const isLonger = op === Op.TypeVector ? 2 * parts >= before : 2 * parts > before;
  if (isLonger && !(op === Op.TypeStruct && readsOddWidthInVain(load))) return false;
  // Memory operands state an alignment, which a part need not have.
  return load.literals.length === 0 && pointer.valueType.op === Op.TypePointer && !effects.isSynchronized(load);
}

/** A translator to HLSL refuses to read a buffer's numbers of other than 32 bits, even those that are never used. */
function readsOddWidthInVain(load: Instruction): boolean {
  const storage = storageOf(load.arg0);
  if (storage !== StorageClass.Uniform && storage !== StorageClass.StorageBuffer) return false;
  const hasOddWidth = (type: Instruction): boolean =>
    containsType(type, (part): boolean => widthOf(part) !== 0 && widthOf(part) !== 32);
  return hasOddWidth(load.valueType) && !load.users().some((extract): boolean => hasOddWidth(extract.valueType));
}

function narrow(module: Module, effects: Effects, motion: Motion, load: Instruction): void {
  const pointer = load.arg0;
  const sample = isAccessChain(pointer) ? pointer.optionalArg(1) : undefined;
  // In the order of their addresses, in which a driver best joins them again.
  for (const extract of load.users().sort((a, b): number => a.literal(0) - b.literal(0))) {
    const chain = emitChain(load, pointer, indexConstants(module, extract.literals, sample));
    motion.speculate(extract, load);
    extract.rewrite(Op.Load, [chain]);
  }
  removeUnused(effects, [load]);
}
