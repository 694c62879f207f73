import { Op } from "../grammar/generated/enums.js";
import { isTransparent } from "../module/annotations.js";
import type { Block } from "../module/block.js";
import { appendRecord, recordsOf } from "../module/debug.js";
import type { Func } from "../module/function.js";
import type { Instruction } from "../module/instruction.js";
import { NONE } from "../module/lists.js";
import type { Copier } from "./copier.js";
import { targetWhen } from "./decide.js";
import { repairStructure } from "./repair.js";

/** Copies the blocks of a function into an empty one of another module. */
export class BodyCopier {
  private readonly copier: Copier;
  private readonly original: Func;
  private readonly fn: Func;
  /** By an original's index: the block that holds its copy. Several may share one. */
  private readonly homes: (Block | undefined)[];
  /** By an original's index: the one way out that its constant operand leaves. */
  private readonly taken: (Block | undefined)[];
  /** For each new block in turn, the first and the last original in it. */
  private readonly runs: { readonly first: Block; last: Block }[] = [];
  private readonly firstIndex: number;
  /** Debug records that wait for an instruction to stand before. */
  private records: Instruction | null = null;

  constructor(copier: Copier, original: Func, fn: Func) {
    this.copier = copier;
    this.original = original;
    this.fn = fn;
    this.homes = new Array(original.blockBound);
    this.taken = new Array(original.blockBound);
    this.firstIndex = fn.blockBound;
  }

  /** Copies every block, and keeps their order. */
  copyAll(): void {
    for (const block of this.original.blocks) this.copySteps(this.open(block), block);
    this.connect();
    this.fn.keepLayout();
  }

  /**
   * Copies only what can run, now that some operands of selections have become constants. An arm that is not taken is
   * never visited. The one that is, and the merge block after it, go on in the header's block, and their phis vanish.
   */
  copyLive(): void {
    const { order, blockBound } = this.original;
    // How many edges and headers have led to each block so far. In this order only back edges come later.
    const entries = new Uint32Array(blockBound);
    const enter = ({ index }: Block): number => (entries[index] as number)++;
    enter(this.original.entry);
    let previous: Block | null = null;
    for (let i = 0; i < order.length; i++) {
      const block = order[i] as Block;
      if (entries[block.index] === 0) continue;
      const goesOn = previous !== null && entries[block.index] === 1 && this.mayJoin(previous, block);
      this.copySteps(goesOn ? this.join(previous as Block, block) : this.open(block), block);
      const only = isDecidable(block) ? targetWhen(block, this.copier.valueOf(block.terminator.arg0)) : null;
      if (only === null) block.successors.forEach(enter);
      else {
        this.taken[block.index] = only;
        enter(only);
      }
      if (this.keepsMerge(block)) enter(block.merge as Block);
      if (block.continueTarget !== null) enter(block.continueTarget);
      previous = block;
    }
    this.connect();
    repairStructure(this.fn);
  }

  /** A decided selection is still needed if its arm may leave it early. */
  private keepsMerge(header: Block): boolean {
    const { merge, index, fn } = header;
    if (merge === null || this.taken[index] === undefined) return merge !== null;
    const isEarlyExit = (from: Block): boolean =>
      from !== header &&
      (from.terminator.op !== Op.Branch || from.merge !== null || fn.constructs.around(from).header !== header);
    return merge.predecessors.some(isEarlyExit);
  }

  private mayJoin(previous: Block, block: Block): boolean {
    const next = this.taken[previous.index] ?? (previous.terminator.op === Op.Branch ? previous.targets[0] : null);
    if (next !== block || block.continueTarget !== null || !this.fn.module.isStructured) return false;
    for (let phi = block.first; phi?.op === Op.Phi; phi = phi.next) if (!isTransparent(phi)) return false;
    return !this.keepsMerge(previous);
  }

  private open(block: Block): Block {
    this.close();
    const home = this.fn.addBlock(this.copier.copy(block.label));
    this.runs.push({ first: block, last: block });
    for (let phi = block.first; phi?.op === Op.Phi; phi = phi.next) this.add(home, phi, this.copier.describe(phi));
    return home;
  }

  private join(previous: Block, block: Block): Block {
    const from = block.indexOfPredecessor(previous);
    for (let phi = block.first; phi?.op === Op.Phi; phi = phi.next) {
      this.copier.substitute(phi, this.copier.valueOf(phi.arg(from)));
    }
    for (let phi = block.first; phi?.op === Op.Phi; phi = phi.next) this.takeRecords(phi);
    (this.runs.at(-1) as { last: Block }).last = block;
    return this.homes[previous.index] as Block;
  }

  /** Copies what lies between a block's phis and its terminator. */
  private copySteps(home: Block, block: Block): void {
    this.homes[block.index] = home;
    for (let inst = block.first as Instruction; inst.next !== null; inst = inst.next) {
      if (inst.op !== Op.Phi) this.add(home, inst, this.copier.copy(inst));
    }
    this.takeRecords(block.terminator);
  }

  /** Ends the newest block. */
  private close(): void {
    const last = this.runs.at(-1)?.last;
    if (last === undefined) return;
    const end = this.copier.copy(last.terminator);
    if (this.taken[last.index] !== undefined) {
      if (end.op === Op.Switch && this.keepsMerge(last)) end.literals = NONE;
      else end.rewrite(Op.Branch, NONE);
    }
    this.add(this.homeOf(last), null, end);
  }

  private add(home: Block, original: Instruction | null, copy: Instruction): void {
    if (original !== null) this.takeRecords(original);
    copy.records = this.records;
    this.records = null;
    home.insert(copy, null);
  }

  private takeRecords(original: Instruction): void {
    if (original.records === null) return;
    for (const record of recordsOf(original)) this.records = appendRecord(this.records, this.copier.copy(record));
  }

  /** Adds the edges, and the arguments that phis have for them. Every value that those name exists by now. */
  private connect(): void {
    this.close();
    const { runs, firstIndex, copier } = this;
    const homeOf = (block: Block): Block => this.homeOf(block);
    for (const { last } of runs) {
      const { merge, continueTarget, control } = last;
      const only = this.taken[last.index];
      homeOf(last).setTargets((only === undefined ? last.targets : [only]).map(homeOf));
      if (!this.keepsMerge(last)) continue;
      homeOf(last).setMerge(homeOf(merge as Block), continueTarget && homeOf(continueTarget), control);
    }
    for (const { first } of runs) {
      if (first.first?.op !== Op.Phi) continue;
      for (const [place, { index }] of homeOf(first).predecessors.entries()) {
        const from = first.indexOfPredecessor((runs[index - firstIndex] as { last: Block }).last);
        for (let phi: Instruction | null = first.first; phi?.op === Op.Phi; phi = phi.next) {
          copier
            .valueOf(phi)
            .operand(place)
            .set(copier.valueOf(phi.arg(from)));
        }
      }
    }
  }

  private homeOf({ index }: Block): Block {
    return this.homes[index] as Block;
  }
}

/** A switch whose cases fall into each other needs its edges to keep them structured. */
function isDecidable({ merge, continueTarget, terminator, successors, fn }: Block): boolean {
  if (merge === null || continueTarget !== null || !fn.module.isStructured) return false;
  return terminator.op !== Op.Switch || successors.every((next) => next === merge || next.predecessors.length === 1);
}
