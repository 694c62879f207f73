import { Op } from "../grammar/generated/enums.js";
import { Block } from "./block.js";
import { Constructs } from "./flow/constructs.js";
import { DominatorTree } from "./flow/dominators.js";
import { reversePostorder } from "./flow/order.js";
import type { Instruction } from "./instruction.js";
import { NONE, type Writable, zeros } from "./lists.js";
import type { Module } from "./module.js";

/** A function. Its analyses are computed on demand, and kept until an edge or a merge declaration changes. */
export class Func {
  readonly module: Module;
  /** The `OpFunction`, which calls refer to: its argument is the function's type and its literal the control mask. */
  readonly definition: Instruction;
  parameters: Instruction[] = [];
  /** How many instructions its blocks hold. Debug information is not among them. */
  size: number = 0;
  /** One more than the highest `index` of a block. */
  blockBound: number = 0;
  /** @internal The same for instructions. 0 is left to the labels, which no side table holds. */
  instructionBound: number = 1;
  /** @internal What edits stamp their blocks with. */
  clock: number = 0;

  private layout: Block[] = NONE.slice();
  private layoutIsStale: boolean = false;
  private cachedOrder: readonly Block[] | null = null;
  private cachedDominators: DominatorTree | null = null;
  private cachedConstructs: Constructs | null = null;

  constructor(module: Module, definition: Instruction) {
    this.module = module;
    this.definition = definition;
  }

  /** False for a declaration of an imported function. */
  get hasBody(): boolean {
    return this.layout.length !== 0;
  }

  get entry(): Block {
    return this.layout[0] as Block;
  }

  /** Every block as it will be written: as read until control flow changes, then `order` and any blocks outside it. */
  get blocks(): readonly Block[] {
    if (this.layoutIsStale) this.layOut();
    return this.layout;
  }

  /**
   * Blocks in reverse postorder. In a shader this follows merge and continue edges too, so the blocks of a construct
   * are contiguous, with its continue construct last and its merge block directly after.
   */
  get order(): readonly Block[] {
    this.cachedOrder ??= reversePostorder(this, this.module.isStructured);
    return this.cachedOrder;
  }

  get dominators(): DominatorTree {
    this.cachedDominators ??= new DominatorTree(this);
    return this.cachedDominators;
  }

  get constructs(): Constructs {
    this.cachedConstructs ??= new Constructs(this);
    return this.cachedConstructs;
  }

  /** Adds an empty block. The first is the entry; the place of the others follows from their edges. */
  addBlock(label: Instruction = this.module.create(Op.Label, null)): Block {
    const block = new Block(this, label, this.blockBound++);
    // A pass may be walking the list that `blocks` gave it.
    if (!this.layoutIsStale) this.layout = this.layout.slice();
    this.layout.push(block);
    this.controlFlowChanged();
    return block;
  }

  /** @internal Takes all the blocks of another function, which is left without a body. */
  takeBlocks(source: Func): void {
    const { blocks } = source;
    if (!this.layoutIsStale) this.layout = this.layout.slice();
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks[i] as Writable<Block>;
      block.fn = this;
      block.index = this.blockBound++;
      block.markEdited();
      for (let inst = block.first; inst !== null; inst = inst.next) this.adopt(inst, source);
      this.layout.push(block as Block);
    }
    source.layout = NONE.slice();
    source.controlFlowChanged();
    this.controlFlowChanged();
  }

  /** @internal Deletes blocks. The analyses say nothing of those outside `order`, so they outlast them. */
  removeBlocks(blocks: readonly Block[]): void {
    const { cachedOrder, cachedDominators, cachedConstructs } = this;
    for (let i = 0; i < blocks.length; i++) (blocks[i] as Block).remove();
    if (cachedOrder === null || cachedOrder.some((block: Block): boolean => block.removed)) return;
    this.cachedOrder = cachedOrder;
    this.cachedDominators = cachedDominators;
    this.cachedConstructs = cachedConstructs;
  }

  /** @internal Accounts for an instruction that comes from another function. */
  adopt(inst: Instruction, source: Func): void {
    inst.index = this.instructionBound++;
    inst.isEdited = true;
    source.size--;
    this.size++;
  }

  /** Has the blocks written in this order, until control flow changes. Each must come after its dominators. */
  arrange(blocks: readonly Block[]): void {
    this.layout = [...blocks];
    this.keepLayout();
  }

  /** Adds a variable to the entry block. */
  addVariable(variable: Instruction): Instruction {
    return this.entry.insert(variable, this.entry.first);
  }

  /** @internal */
  controlFlowChanged(): void {
    this.layoutIsStale = true;
    this.cachedOrder = null;
    this.cachedDominators = null;
    this.cachedConstructs = null;
  }

  /** @internal The reader's way to say that the order in which it added the blocks is their layout. */
  keepLayout(): void {
    this.layoutIsStale = false;
  }

  private layOut(): void {
    const { order, layout } = this;
    const isOrdered = zeros(this.blockBound);
    for (let i = 0; i < order.length; i++) isOrdered[(order[i] as Block).index] = 1;
    this.layout = order.slice();
    for (let i = 0; i < layout.length; i++) {
      const block = layout[i] as Block;
      if (isOrdered[block.index] === 0 && !block.removed) this.layout.push(block);
    }
    this.layoutIsStale = false;
  }
}
