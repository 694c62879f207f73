import { Op } from "../grammar/generated/enums.js";
import type { Block } from "../module/block.js";
import { addRecord, recordsOf, type SourceLocation } from "../module/debug.js";
import type { Func } from "../module/function.js";
import { type Instruction, surviving } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import { incoming, setIncoming } from "./edges.js";

/** Copies instructions and blocks, so that each copy refers to the copies of what its original referred to. */
export class Cloner {
  private readonly into: Func;
  private readonly values = new Map<Instruction, Instruction>();
  private readonly args: Instruction[] = NONE.slice();
  private readonly relocate: (location: SourceLocation) => SourceLocation;

  constructor(into: Func, relocate?: (location: SourceLocation) => SourceLocation) {
    this.into = into;
    this.relocate = relocate ?? ((location: SourceLocation): SourceLocation => location);
  }

  /** Says what stands for a parameter or a phi in the copy, so that it is not copied itself. */
  substitute(original: Instruction, value: Instruction): void {
    this.values.set(original, value);
  }

  /** What stands for `original` in the copy: itself, if it was neither copied nor substituted. */
  valueOf(original: Instruction): Instruction {
    return original.block !== null || original.op === Op.FunctionParameter
      ? (this.values.get(original) ?? original)
      : original;
  }

  blockOf(original: Block): Block {
    return this.valueOf(original.label).block as Block;
  }

  /** A copy of one instruction, in no block yet. A phi's arguments are left to `copyBlocks`. */
  copy(original: Instruction): Instruction {
    const { module } = this.into;
    const copy = module.copy(original, NONE);
    const count = original.op === Op.Phi ? 0 : original.argCount;
    for (let i = 0; i < count; i++) this.args[i] = this.valueOf(original.arg(i));
    copy.setArgs(this.args, count);
    if (original.location !== null) copy.location = this.relocate(original.location);
    if (original.id !== 0) this.values.set(original, copy);
    if (original.records !== null) for (const record of recordsOf(original)) this.copyRecord(record, copy);
    return copy;
  }

  /**
   * Copies a region, given with each block after its dominators, and returns the copy of its first block.
   *
   * Edges that leave the region, or lead back to its first block, keep their targets. That block's phis must have been
   * substituted, and if it heads a loop its copy does not.
   */
  copyBlocks(region: readonly Block[]): Block {
    const entry = region[0] as Block;
    for (let i = 0; i < region.length; i++) {
      const { label } = region[i] as Block;
      this.values.set(label, this.into.addBlock(this.into.module.copy(label)).label);
    }
    const targetOf = (block: Block): Block => (block === entry ? block : this.blockOf(block));
    for (let i = 0; i < region.length; i++) {
      const block = region[i] as Block;
      const copy = this.blockOf(block);
      copy.setTargets(block.targets.map(targetOf));
      if (block.merge !== null && !(block === entry && block.continueTarget !== null)) {
        copy.setMerge(targetOf(block.merge), block.continueTarget && targetOf(block.continueTarget), block.control);
      }
    }
    for (let i = 0; i < region.length; i++) {
      const block = region[i] as Block;
      const copy = this.blockOf(block);
      for (let inst = block.first; inst !== null; inst = inst.next) {
        if (inst.op !== Op.Phi || block !== entry) copy.insert(this.copy(inst), null);
      }
    }
    for (let i = 0; i < region.length; i++) {
      const block = region[i] as Block;
      if (block !== entry && block.first?.op === Op.Phi) this.fillPhis(block);
      const { successors } = block;
      for (let j = 0; j < successors.length; j++) {
        const next = successors[j] as Block;
        if (targetOf(next) !== next) continue;
        setIncoming(next, this.blockOf(block), (phi: Instruction): Instruction => this.valueOf(incoming(phi, block)));
      }
    }
    return this.blockOf(entry);
  }

  private fillPhis(block: Block): void {
    const indices = new Map(block.predecessors.map((from, index): [Block, number] => [this.blockOf(from), index]));
    const { predecessors } = this.blockOf(block);
    for (let phi = block.first; phi?.op === Op.Phi; phi = phi.next) {
      const copy = this.valueOf(phi);
      for (let i = 0; i < predecessors.length; i++) {
        const from = predecessors[i] as Block;
        copy.addArg(this.valueOf(phi.arg(indices.get(from) as number)));
      }
    }
  }

  private copyRecord(record: Instruction, host: Instruction): void {
    // A function is defined once, wherever its code goes.
    if (record.op === Op.DebugFunctionDefinition) return;
    const args = record.args().map(surviving);
    if (args.includes(null)) return;
    const copy = this.into.module.copy(
      record,
      args.map((arg): Instruction => this.valueOf(arg as Instruction)),
    );
    if (record.location !== null) copy.location = this.relocate(record.location);
    addRecord(host, copy);
  }
}
