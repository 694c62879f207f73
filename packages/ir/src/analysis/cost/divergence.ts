import { BuiltIn, Decoration, Op, StorageClass } from "../../grammar/generated/enums.js";
import { decorationOf } from "../../module/annotations.js";
import type { Block } from "../../module/block.js";
import type { Func } from "../../module/function.js";
import { type Instruction, isVariable } from "../../module/instruction.js";
import { BlockSet, InstructionNumbers } from "../../module/side-tables.js";
import { Effect } from "../../opcodes/effect.js";
import { effectsOfOp } from "../../opcodes/table.js";
import { rootOf, storageOf } from "../pointers.js";

const SHARED_INPUTS: readonly BuiltIn[] = [
  BuiltIn.NumWorkgroups,
  BuiltIn.WorkgroupSize,
  BuiltIn.WorkgroupId,
  BuiltIn.NumSubgroups,
  BuiltIn.SubgroupId,
  BuiltIn.SubgroupSize,
  BuiltIn.BaseVertex,
  BuiltIn.BaseInstance,
  BuiltIn.DrawIndex,
  BuiltIn.ViewIndex,
  BuiltIn.LaunchSizeKHR,
];

/** Memory in which one address is one place for all the invocations that run together. */
const SHARED_STORAGE: readonly StorageClass[] = [
  StorageClass.UniformConstant,
  StorageClass.Uniform,
  StorageClass.PushConstant,
  StorageClass.StorageBuffer,
  StorageClass.PhysicalStorageBuffer,
  StorageClass.Workgroup,
  StorageClass.CrossWorkgroup,
];

/**
 * Which values are likely to differ between the invocations that run together. It is an estimate for weighing costs,
 * and no ground for deciding what is legal. Differences spread along uses, and from a branch to the phis that it picks.
 */
export class Divergence {
  private readonly fn: Func;
  /** 1 for each that varies. */
  private readonly varying: InstructionNumbers;
  private readonly dividedJoins: BlockSet;
  private readonly pending: Instruction[] = [];

  constructor(fn: Func) {
    this.fn = fn;
    this.varying = new InstructionNumbers(fn);
    this.dividedJoins = new BlockSet(fn);
    const mark = (user: Instruction): false => this.mark(user);
    for (const parameter of fn.parameters) parameter.someUser(mark);
    for (const block of fn.order) {
      for (let inst = block.first; inst !== null; inst = inst.next) if (isOwn(inst)) this.mark(inst);
    }
    for (let inst = this.pending.pop(); inst !== undefined; inst = this.pending.pop()) {
      if (inst.next !== null) inst.someUser(mark);
      else this.divide(inst.block as Block);
    }
  }

  varies(value: Instruction): boolean {
    return value.op === Op.FunctionParameter || this.varying.get(value) !== 0;
  }

  private mark(inst: Instruction): false {
    if (inst.block !== null && this.varying.get(inst) === 0) {
      this.varying.set(inst, 1);
      this.pending.push(inst);
    }
    return false;
  }

  /** Those that part at a branch meet at its merge block, unless they leave the constructs around it on the way. */
  private divide(block: Block): void {
    const { constructs } = this.fn;
    if (block.merge === null) for (const next of block.successors) this.join(next);
    let header = block.merge !== null ? block : constructs.around(block).header;
    while (header !== null && this.join(header.merge as Block) && header.continueTarget === null) {
      const inner: Block = header;
      const isLeft = (from: Block): boolean =>
        from.successors.some((next): boolean => next !== inner.merge && !constructs.contains(inner, next));
      const { header: outer, breakable } = constructs.around(inner);
      header = breakable !== null && constructs.blocksOf(inner).some(isLeft) ? outer : null;
    }
    if (header?.continueTarget) this.join(header.continueTarget);
  }

  private join(block: Block): boolean {
    if (block.continueTarget === null) for (const phi of block.phis()) this.mark(phi);
    return this.dividedJoins.add(block);
  }
}

/** Whether each invocation may have its own result, even from the same operands. */
function isOwn(inst: Instruction): boolean {
  if (inst.type === null || isVariable(inst)) return false;
  if (inst.op !== Op.Load) return (effectsOfOp(inst.op) & (Effect.Writes | Effect.Ordered | Effect.Subgroup)) !== 0;
  const storage = storageOf(inst.arg0);
  if (storage !== StorageClass.Input) return !SHARED_STORAGE.includes(storage);
  return !SHARED_INPUTS.includes(decorationOf(rootOf(inst.arg0), Decoration.BuiltIn)?.literals[0] as BuiltIn);
}
