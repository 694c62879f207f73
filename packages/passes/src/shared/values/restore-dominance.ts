import {
  addLocalVariable,
  type Block,
  builderBefore,
  Decoration,
  decorate,
  type Func,
  hasDecoration,
  type Instruction,
  isAccessChain,
  Op,
  StorageClass,
  storageOf,
  type Use,
} from "@spirvana/ir";
import { isPlainData } from "@spirvana/ir/internal";

/** Whether every value that crosses blocks can either be kept in a variable or be computed again. */
export function canRestoreDominance(fn: Func): boolean {
  return fn.order.every((block: Block): boolean => {
    if (fn.constructs.around(block).breakable === null && block.continueTarget === null) return true;
    for (let inst = block.first; inst !== null; inst = inst.next) {
      if (inst.isUsed && !canRecompute(inst) && !isPlainData(fn.module, inst.valueType)) {
        if (inst.users().some((user): boolean => user.block !== block || canRecompute(user))) return false;
      }
    }
    return true;
  });
}

/** Pointers, images and samplers cannot be stored, but the same operands give the same one again. */
export function canRecompute(inst: Instruction): boolean {
  if (inst.op === Op.Load) return storageOf(inst.arg0) === StorageClass.UniformConstant;
  return isAccessChain(inst) || [Op.CopyObject, Op.Image, Op.SampledImage, Op.ImageTexelPointer].includes(inst.op);
}

/**
 * Mends the uses that their definitions no longer dominate because edges were added along which they are never read.
 * It returns the variables that it made for that, which are ready to be promoted.
 */
export function restoreDominance(fn: Func): Instruction[] {
  const { module, dominators } = fn;
  const variables = new Map<Instruction, Instruction>();
  const pending: { use: Use; anchor: Instruction }[] = [];
  const check = (use: Use, anchor: Instruction): void => {
    const home = use.value.block;
    const block = anchor.block as Block;
    if (home !== null && dominators.isReachable(block) && !dominators.dominates(home, block))
      pending.push({ use, anchor });
  };
  for (const block of dominators.preorder) {
    for (let inst = block.first; inst !== null; inst = inst.next) {
      for (let i = 0; i < inst.argCount; i++) {
        check(inst.operand(i), inst.op === Op.Phi ? (block.predecessors[i] as Block).terminator : inst);
      }
    }
  }
  for (const { use, anchor } of pending) {
    const { value } = use;
    if (isPlainData(module, value.valueType)) {
      if (!variables.has(value)) variables.set(value, spill(fn, value));
      const load = builderBefore(anchor).load(variables.get(value) as Instruction);
      if (hasDecoration(value, Decoration.NonUniform)) decorate(load, Decoration.NonUniform);
      use.set(load);
    } else {
      const copy = (anchor.block as Block).insert(module.copy(value), anchor);
      use.set(copy);
      for (const operand of copy.operands()) check(operand, copy);
    }
  }
  return [...variables.values()];
}

function spill(fn: Func, value: Instruction): Instruction {
  const variable = addLocalVariable(fn, value.valueType);
  const after = value.op === Op.Phi ? (value.block as Block).firstOrdinary : (value.next as Instruction);
  builderBefore(after).store(variable, value);
  return variable;
}

/** Turns the block's phis into variables that its predecessors write, and returns those. */
export function demotePhis(block: Block): Instruction[] {
  const { fn, predecessors, firstOrdinary } = block;
  const phis = block.phis().filter((phi: Instruction): boolean => isPlainData(fn.module, phi.valueType));
  return phis.map((phi: Instruction): Instruction => {
    const variable = addLocalVariable(fn, phi.valueType);
    predecessors.forEach(({ terminator }: Block, index: number): void => {
      builderBefore(terminator).store(variable, phi.arg(index));
    });
    const load = builderBefore(firstOrdinary).load(variable);
    load.decorations = phi.decorations;
    phi.replaceWith(load);
    return variable;
  });
}
