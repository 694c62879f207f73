import { Op } from "../grammar/generated/enums.js";
import { passRecordsOn } from "./debug.js";
import type { Func } from "./function.js";
import { type Instruction, isVariable } from "./instruction.js";
import { appended, NONE, wordList } from "./lists.js";

/**
 * A basic block: phis, then other instructions, then a terminator.
 *
 * Edges and the merge declaration are fields rather than instructions. Read them freely; change them only through the
 * methods, which keep predecessors and phis in step.
 */
export class Block {
  readonly fn: Func;
  /** Carries the block's id and name. It is not among the block's instructions. */
  readonly label: Instruction;
  /** Dense within the function and never reused, for side tables of `fn.blockBound` entries. */
  readonly index: number;
  first: Instruction | null = null;
  last: Instruction | null = null;

  /** The terminator's labels: true then false for a branch, default then cases for a switch. */
  targets: readonly Block[] = NONE;
  /** The distinct targets. */
  successors: readonly Block[] = NONE;
  /** The distinct blocks that branch here. Argument N of each phi comes from entry N. */
  predecessors: readonly Block[] = NONE;

  /** Set on the header of a selection or loop. */
  merge: Block | null = null;
  /** Set on the header of a loop. */
  continueTarget: Block | null = null;
  /** The selection or loop control mask, then its parameters. */
  control: readonly number[] = NONE;
  /** The header whose merge block this is. */
  mergeOf: Block | null = null;
  /** The header whose continue target this is. */
  continueOf: Block | null = null;

  removed: boolean = false;
  /** @internal As an instruction's. */
  mark: number = 0;
  /** @internal Its function's `clock` when its code or its edges last changed, or one of its values lost a use. */
  editedAt: number = 0;
  /** Where each predecessor stands, kept from the first time that a long list of them is searched. */
  private places: Map<Block, number> | null = null;

  /** @internal */
  constructor(fn: Func, label: Instruction, index: number) {
    this.fn = fn;
    this.label = label;
    this.index = index;
    label.block = this;
    this.markEdited();
  }

  get terminator(): Instruction {
    return this.last as Instruction;
  }

  /** The first instruction that is neither a phi nor a variable. */
  get firstOrdinary(): Instruction {
    let inst = this.first as Instruction;
    while (inst.op === Op.Phi || isVariable(inst)) inst = inst.next as Instruction;
    return inst;
  }

  /** A copy of the instruction list. Hot loops follow `first` and `next` instead. */
  instructions(): Instruction[] {
    const list: Instruction[] = [];
    for (let inst = this.first; inst !== null; inst = inst.next) list.push(inst);
    return list;
  }

  phis(): Instruction[] {
    const list: Instruction[] = [];
    for (let inst = this.first; inst?.op === Op.Phi; inst = inst.next) list.push(inst);
    return list;
  }

  /** The place of `from` among the predecessors, or -1. It takes constant time. */
  indexOfPredecessor(from: Block): number {
    const { predecessors } = this;
    if (predecessors.length <= MOST_SEARCHED) return predecessors.indexOf(from);
    this.places ??= new Map(predecessors.map((block: Block, index: number): [Block, number] => [block, index]));
    return this.places.get(from) ?? -1;
  }

  /** Puts `inst` before `anchor`, or last if that is null. It leaves any block that it was in. */
  insert(inst: Instruction, anchor: Instruction | null): Instruction {
    const { block } = inst;
    if (block === null || block.fn !== this.fn) inst.index = this.fn.instructionBound++;
    block?.detach(inst);
    this.fn.size++;
    this.markEdited();
    const previous = anchor !== null ? anchor.previous : this.last;
    inst.block = this;
    inst.isEdited = true;
    inst.previous = previous;
    inst.next = anchor;
    if (previous !== null) previous.next = inst;
    else this.first = inst;
    if (anchor !== null) anchor.previous = inst;
    else this.last = inst;
    return inst;
  }

  /** @internal */
  markEdited(): void {
    this.editedAt = this.fn.clock;
  }

  /** @internal Debug records mark a point in the program, so they stay behind. */
  detach(inst: Instruction): void {
    const { previous, next } = inst;
    if (inst.records !== null && next !== null) passRecordsOn(inst, next);
    if (previous !== null) previous.next = next;
    else this.first = next;
    if (next !== null) next.previous = previous;
    else this.last = previous;
    inst.block = null;
    inst.previous = null;
    inst.next = null;
    this.fn.size--;
    this.markEdited();
  }

  /** Moves `from` and all that follows it, debug records included, to the end of this block. */
  takeTail(from: Instruction): void {
    const source = from.block as Block;
    const { previous } = from;
    for (let inst: Instruction | null = from; inst !== null; inst = inst.next) {
      inst.block = this;
      if (source.fn !== this.fn) this.fn.adopt(inst, source.fn);
    }
    source.markEdited();
    this.markEdited();
    from.previous = this.last;
    if (this.last !== null) this.last.next = from;
    else this.first = from;
    this.last = source.last;
    source.last = previous;
    if (previous !== null) previous.next = null;
    else source.first = null;
  }

  /**
   * Sets the terminator's labels. Phis lose their argument for an edge that goes. For an edge that is new they get
   * themselves as a placeholder, which the caller replaces.
   */
  setTargets(given: readonly Block[]): void {
    const targets = blockList(given);
    const successors = distinct(targets);
    const old = this.successors;
    if (old.length + successors.length > 8) this.relinkMany(successors);
    else {
      for (let i = 0; i < old.length; i++) {
        if (!successors.includes(old[i] as Block)) (old[i] as Block).removePredecessor(this);
      }
      for (let i = 0; i < successors.length; i++) {
        if (!old.includes(successors[i] as Block)) (successors[i] as Block).addPredecessor(this);
      }
    }
    this.targets = targets;
    this.successors = successors;
    this.markEdited();
    this.fn.controlFlowChanged();
  }

  /** Takes over the edges that leave `source`. Phis keep their arguments. This block must have no targets. */
  takeTargets(source: Block): void {
    const { successors } = source;
    for (let i = 0; i < successors.length; i++) {
      const next = successors[i] as Block;
      next.setPredecessor(next.indexOfPredecessor(source), this);
      next.places?.delete(source);
    }
    this.targets = source.targets;
    this.successors = source.successors;
    source.targets = NONE;
    source.successors = NONE;
    source.markEdited();
    this.markEdited();
    this.fn.controlFlowChanged();
  }

  /** Makes this the header of a selection or, given a continue target, of a loop. Null makes it a plain block. */
  setMerge(merge: Block | null, continueTarget: Block | null = null, control: readonly number[] = NO_HINT): void {
    if (this.merge?.mergeOf === this) this.merge.mergeOf = null;
    if (this.continueTarget?.continueOf === this) this.continueTarget.continueOf = null;
    this.merge = merge;
    this.continueTarget = continueTarget;
    this.control = merge !== null ? wordList(control) : NONE;
    if (merge !== null) merge.mergeOf = this;
    if (continueTarget !== null) continueTarget.continueOf = this;
    this.markEdited();
    this.fn.controlFlowChanged();
  }

  /** Deletes the block with its instructions and the edges that leave it. What branches here must go too. */
  remove(): void {
    this.setTargets(NONE);
    if (this.merge !== null) this.setMerge(null);
    while (this.last !== null) this.last.remove();
    this.label.remove();
    this.removed = true;
  }

  private relinkMany(successors: readonly Block[]): void {
    const [before, after] = [new Set(this.successors), new Set(successors)];
    for (const old of before) if (!after.has(old)) old.removePredecessor(this);
    for (const added of after) if (!before.has(added)) added.addPredecessor(this);
  }

  private setPredecessor(index: number, block: Block): void {
    (this.predecessors as Block[])[index] = block;
    this.places?.set(block, index);
    this.markEdited();
  }

  private addPredecessor(block: Block): void {
    this.places?.set(block, this.predecessors.length);
    this.predecessors = appended(this.predecessors, block);
    this.markEdited();
    for (let phi = this.first; phi?.op === Op.Phi; phi = phi.next) phi.addArg(phi);
  }

  private removePredecessor(block: Block): void {
    const index = this.indexOfPredecessor(block);
    const last = (this.predecessors as Block[]).pop() as Block;
    if (index < this.predecessors.length) this.setPredecessor(index, last);
    this.places?.delete(block);
    this.markEdited();
    for (let phi = this.first; phi?.op === Op.Phi; phi = phi.next) phi.swapRemoveArg(index);
  }
}

const NO_HINT: readonly number[] = [0];
const MOST_SEARCHED: number = 64;

/** Stored like `NONE`, however the caller made its list. */
function blockList(blocks: readonly Block[]): readonly Block[] {
  let list: readonly Block[] = NONE;
  for (let i = 0; i < blocks.length; i++) list = appended(list, blocks[i] as Block);
  return list;
}

function distinct(blocks: readonly Block[]): readonly Block[] {
  return blocks.length < 2 || (blocks.length === 2 && blocks[0] !== blocks[1])
    ? blocks
    : blockList([...new Set(blocks)]);
}
