import {
  type Block,
  Effect,
  effectsOfOp,
  type Func,
  type Instruction,
  isOp,
  isPointerType,
  isVariable,
  type Module,
  Op,
  OpClass,
  StorageClass,
} from "@spirvana/ir";
import { promisesUniformity } from "../instructions/collectives.js";
import { hasImplicitLod } from "../instructions/quads.js";
import { isCollective } from "../instructions/table.js";
import type { Traits } from "../program/program.js";

/** The blocks that some path leads to. */
export function reachableBlocks(fn: Func): Set<Block> {
  const blocks = new Set(fn.hasBody ? [fn.entry] : []);
  for (const block of blocks) for (const next of block.successors) blocks.add(next);
  return blocks;
}

function storageOfPointer({ type }: Instruction): StorageClass | undefined {
  return type && isPointerType(type) ? type.literal(0) : undefined;
}

export function canBeObserved(module: Module, inst: Instruction): boolean {
  if (inst.op === Op.Store || inst.op === Op.CopyMemory) {
    const storage = storageOfPointer(inst.arg0);
    return storage !== StorageClass.Function && storage !== StorageClass.Private && storage !== StorageClass.Workgroup;
  }
  if (inst.op === Op.Kill || inst.op === Op.TerminateInvocation) return true;
  if (inst.op === Op.FunctionCall) return !module.functionOf(inst.arg0).hasBody;
  const isMarker = inst === inst.block?.last || inst.op === Op.LifetimeStart || inst.op === Op.LifetimeStop;
  return !isMarker && (effectsOfOp(inst.op) & Effect.Writes) !== 0;
}

export function traitsOf(module: Module, root: Func): Traits {
  const blocks: Block[] = [];
  let [needsOthers, samplesInQuads, sharesMemory, hasEffects] = [false, false, false, false];
  let [asksLengths, readsTexels] = [false, false];
  const variables = new Set<Instruction>();
  const functions = new Set([root]);
  for (const fn of functions) {
    for (const block of reachableBlocks(fn)) {
      blocks.push(block);
      for (let inst = block.first; inst; inst = inst.next) {
        if (inst.op === Op.FunctionCall) functions.add(module.functionOf(inst.arg0));
        needsOthers ||= isCollective(inst.op) || promisesUniformity(inst);
        samplesInQuads ||= hasImplicitLod(inst.op);
        sharesMemory ||= inst.op === Op.Load && storageOfPointer(inst.arg0) === StorageClass.Workgroup;
        asksLengths ||= inst.op === Op.ArrayLength || inst.op === Op.UntypedArrayLengthKHR;
        readsTexels ||= isOp(inst.op, OpClass.ReadsTexels);
        hasEffects ||= canBeObserved(module, inst);
        for (const value of inst.args()) if (!value.block && isVariable(value)) variables.add(value);
      }
    }
  }
  const [hasCollectives, isCooperative] = [needsOthers || samplesInQuads, needsOthers || sharesMemory];
  return { blocks, variables, hasCollectives, isCooperative, samplesInQuads, hasEffects, asksLengths, readsTexels };
}
